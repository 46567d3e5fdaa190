// "Copy as Python": a script that draws the scene with svmlib. A name goes into it only as a
// string literal, and JSON's are Python's too.

/** @import { Scene } from "./scene.js" */
import { className, classesIn, classifies, labelOf, scoreUnit } from "./scene.js";

/** @type {(name: string, items: (string | number)[], across: number) => string[]} */
function arrayLines(name, items, across) {
  const lines = [];
  for (let k = 0; k < items.length; k += across) {
    lines.push(`    ${items.slice(k, k + across).join(", ")},`);
  }
  return [`${name} = np.array([`, ...lines, "])"];
}

/** @type {(scene: Scene, machine: string, data: string) => string[]} */
function fittingLines({ scaling, mode }, machine, data) {
  if (!scaling) return [`model = ${machine}.fit(${data})`];
  const features = scaling.slice(0, mode === "regression" ? 1 : 2);
  const [means, deviations] = [0, 1].map((k) => features.map((pair) => pair[k]).join(", "));
  return [
    "# What StandardScaler would do, with the numbers that the playground used.",
    `mean, sd = np.array([${means}]), np.array([${deviations}])`,
    "standardise = FunctionTransformer(lambda rows: (rows - mean) / sd)",
    `svm = ${machine}`,
    `model = make_pipeline(standardise, svm).fit(${data})`,
  ];
}

/** @type {(scene: Scene) => string} */
export function pythonScript(scene) {
  const { mode, kernel, points, view, scaling } = scene;
  const svm = scaling ? "svm" : "model";
  const tube = mode === "regression";
  const oneClass = mode === "one-class";
  const machine = tube ? "SVR" : oneClass ? "OneClassSVM" : "SVC";
  const several = classesIn(scene).length > 2;
  const settings = [
    `kernel="${kernel}"`,
    oneClass ? `nu=${scene.nu}` : `C=${scene.hard && !tube ? "np.inf" : scene.C}`,
    kernel !== "linear" && `gamma=${scene.gamma}`,
    kernel === "poly" && `degree=${scene.degree}, coef0=1`,
    tube && `epsilon=${scene.epsilon}`,
    mode === "multiclass" && `multiclass="${scene.multiclass}"`,
    `tol=${(1e-9 * scoreUnit(scene)).toExponential(0)}, settle_ties=True`,
  ].filter(Boolean);
  const rows = points.map(([x, y]) => (tube ? `[${x}]` : `[${x}, ${y}]`));
  const yOf = (/** @type {number} */ label) => (mode === "binary" ? 2 * label - 1 : label);
  const targets = points.map((point) => (tube ? point[1] : yOf(labelOf(scene, point))));
  const names = classesIn(scene).map((k) => `${yOf(k)}: ${JSON.stringify(className(scene, k))}`);
  const named = classifies(scene) && scene.names.length > 0;
  const axes = (scene.axes ?? []).map(
    (name, k) => `ax.set_${"xy"[k]}label(${JSON.stringify(name)}, parse_math=False)`,
  );
  const errors = tube
    ? `"Outside the tube:", np.sum(${svm}.slack_ > ${(1e-7 * scoreUnit(scene)).toExponential(0)})`
    : oneClass
      ? '"Outliers:", np.sum(model.predict(X) == -1)'
      : '"Training errors:", np.sum(model.predict(X) != y)';
  const unequal = !tube && Math.abs((view[1] - view[0]) / (view[3] - view[2]) - 1) > 0.01;
  const data = oneClass ? "X" : "X, y";
  const slack = classifies(scene) && kernel === "linear" && !several ? ", slack=True" : "";
  return [
    "import matplotlib.pyplot as plt",
    "import numpy as np",
    ...(scaling
      ? [
          "from sklearn.pipeline import make_pipeline",
          "from sklearn.preprocessing import FunctionTransformer",
        ]
      : []),
    "",
    "from svmbook import plot",
    `from svmlib import ${machine}`,
    "",
    ...arrayLines("X", rows, tube ? 8 : 4),
    ...(oneClass ? [] : arrayLines("y", targets, tube ? 10 : 20)),
    "",
    ...fittingLines(scene, `${machine}(${settings.join(", ")})`, data),
    ...(named ? [`print("Classes:", {${names.join(", ")}})`] : []),
    `print("Support vectors:", len(${svm}.support_))`,
    `print(${errors})`,
    "",
    "fig, ax = plt.subplots(figsize=(6, 6))",
    `ax.set(xlim=(${view[0]}, ${view[1]}), ylim=(${view[2]}, ${view[3]}))`,
    `plot.${tube ? "tube" : oneClass ? "fence" : "decision"}(ax, model, ${data}${slack})`,
    ...axes,
    ...(unequal ? ['ax.set_aspect("auto")'] : []),
    "plt.show()",
    "",
  ].join("\n");
}
