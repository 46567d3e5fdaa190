"""The labs, figures and playgrounds of the refresher."""

import numpy as np

from svmbook import lab, plot, slider, style

# %% shadow
def arrow(ax, start, end, colour):
    look = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=look, zorder=4)


@lab(
    angle=slider(0, 180, step=10, start=40, label="θ in degrees"),
    title="A dot product is a shadow",
    alt="An arrow u along the horizontal axis, an arrow v that turns round "
    "the origin, and the shadow of v on the line through u.",
    caption="The vector u has length 3 and v has length 2. The thick purple "
    "segment is the projection of v on u.",
)
def shadow(ax, angle):
    u = np.array([3.0, 0.0])
    v = 2 * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    length = u @ v / np.linalg.norm(u)
    plot.window(ax, [[-2.2, -0.5], [3.2, 2.2]])
    ax.axhline(0, color=style.MUTED, lw=0.8)
    ax.plot([0, length], [0, 0], color=style.tint(style.ACCENT, 0.6), lw=9,
            solid_capstyle="butt")
    ax.plot([v[0], length], [v[1], 0], color=style.MUTED, lw=1.2, ls=":")
    arrow(ax, (0, 0), u, style.INK)
    arrow(ax, (0, 0), v, style.INK)
    plot.label(ax, 3.2, 0.2, "$u$", size=14)
    plot.label(ax, v[0], v[1] + 0.3, "$v$", size=14)
    return {"projection": round(length, 9), "u · v": round(u @ v, 9)}
