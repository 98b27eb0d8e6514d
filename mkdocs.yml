site_name: catgen
site_description: A catalog of training data, crawled into YAML and published as a static site.
use_directory_urls: false

theme:
  name: material
  font: false
  icon:
    logo: material/database-outline
  features:
    - content.code.copy
    - navigation.sections
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: white
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

extra_css:
  - manual.css

markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  anchors: warn

plugins:
  - catgen

nav:
  - Start here:
      - Getting started: index.md
      - correcting.md
      - search.md
  - Example catalog:
      - Overview: overview/index.md
      - Datasets: datasets/index.md
      - Mixes: mixes/index.md
      - Health: health/index.md
      - Changes: changes/index.md
  - What a crawl finds:
      - discovery.md
      - links.md
      - counting.md
      - formats.md
      - text-files.md
      - licences.md
      - problems.md
      - recrawling.md
  - Using the data:
      - rows.md
      - loading.md
      - profiles.md
      - verifying.md
      - mixes.md
  - At scale:
      - clusters.md
      - large-catalogs.md
      - performance.md
      - limits.md
  - Publishing:
      - site.md
      - exports.md
      - pull-requests.md
      - privacy.md
  - Reference:
      - commands.md
      - descriptors.md
      - settings.md
      - api.md
  - Developing:
      - adding-a-format.md
      - architecture.md
      - contributing.md
