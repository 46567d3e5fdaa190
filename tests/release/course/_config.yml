title: Support Vector Machines
author: the svmbook authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", ".*/**", "_build", "node_modules", "notebooks"]

execute:
  execute_notebooks: cache
  stderr_output: error
  # A lab's cell draws all of its frames.
  timeout: 600

parse:
  myst_enable_extensions: [dollarmath, smartquotes]

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    # Numbers the chapters straight through the parts.
    - sphinx_multitoc_numbering
    - svmbook.sphinx
  config:
    language: en
    math_numfig: true
    # True leaves to MathJax a formula that the build cannot typeset. False fails the build on it.
    svmbook_mathjax: false
    numfig_secnum_depth: 1
    myst_heading_anchors: 3
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    autodoc_typehints: none
    napoleon_use_ivar: true
    # Without this, `support_` is taken for a link and shown as `support`.
    strip_signature_backslash: true
    html_show_sourcelink: false
    html_theme_options:
      use_download_button: false
      use_fullscreen_button: false
      navbar_persistent: []
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
