# hooks.py adds the pages and the navigation. Build with `make site`, which sets what it needs.
site_name: uirlab
site_description: A course in writing a machine-learning compiler, in C
docs_dir: assets
strict: true
hooks: [hooks.py]
plugins: [search, offline]

theme:
  name: material
  font: false # it would come from the network
  favicon: icon.svg
  logo: icon.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - navigation.tabs
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: indigo
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: indigo
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

extra_css: [site.css]
extra_javascript: [dom.js, quiz.js, compiler.js, playground.js, figures.js]
extra:
  # Under this name it takes the place of the shim that the offline plugin would download.
  polyfills: [no-iframe-worker.js]
