# The study's stages. `anyray run` and `dvc repro` run what is out of date. Settings are in params.yaml.
stages:
  phantoms:
    cmd: anyray stage phantoms --out phantoms
    deps: [work/code/core]
    outs: [phantoms]

  # Runs every time, in a moment, so that new code or new package versions leave no stale result.
  # --format is this file's own.
  fingerprint:
    cmd: anyray stage fingerprint --format 2 --out work/code
    always_changed: true
    outs:
      - work/code: {cache: false}

  preflight:
    cmd: anyray stage preflight --out work/preflight.json
    deps: [work/code/core]
    params: [crop, variants, train, sweep]
    outs:
      - work/preflight.json: {cache: false}

  # Runs every time, and notices any change to your files, behind links and on S3 too.
  resolve:
    cmd: anyray stage resolve --hashes work/hashes --digest work/source
    always_changed: true
    deps: [work/preflight.json, phantoms]
    outs: [work/source]

  # Your files are only read. This copy is what DVC versions, pushes and pulls.
  snapshot:
    cmd: anyray stage snapshot --hashes work/hashes --resolved work/source --out work/snapshot
    deps: [work/source]
    outs: [work/snapshot]

  ingest:
    cmd: >-
      anyray stage ingest --snapshot work/snapshot
      --development work/frames/development --test work/frames/test
      --summary results/cohort.json --ledger private/ledger.csv
    deps: [work/code/core, work/code/key, work/snapshot]
    params: [cohort]
    outs: [work/frames/development, work/frames/test, results/cohort.json, private/ledger.csv]

  validate:
    cmd: >-
      anyray stage validate --development work/frames/development --test work/frames/test
      --summary results/cohort.json --out results/validation.json
    deps: [work/code/core, work/frames/development, work/frames/test, results/cohort.json]
    params: [checks, repeats]
    outs: [results/validation.json]

  crop:
    foreach: [development, test]
    do:
      cmd: anyray stage crop --frames work/frames/${item} --out work/crops/${item}
      deps:
        - work/code/core
        - work/frames/${item}
        - results/validation.json
      params: [crop]
      outs:
        - work/crops/${item}

  preprocess:
    foreach: ${variants}
    do:
      cmd: >-
        anyray stage preprocess --variant ${key} --crops work/crops/development
        --out work/normalised/${key}
      deps: [work/code/core, work/crops/development]
      params:
        - variants.${key}.normalisation
      outs:
        - work/normalised/${key}

  train:
    foreach: ${variants}
    do:
      cmd: >-
        anyray stage train --variant ${key} --crops work/crops/development
        --normalised work/normalised/${key} --checkpoints .anyray/checkpoints --out models/${key}
      deps:
        - work/code/core
        - work/crops/development
        - work/normalised/${key}
      params:
        - variants.${key}
        - repeats
        - crop
        - train
      outs:
        - models/${key}

  sweep:
    foreach: ${variants}
    do:
      cmd: >-
        anyray stage sweep --variant ${key} --models models/${key}
        --development work/frames/development --test work/frames/test --out work/sweeps/${key}
      deps:
        - work/code/core
        - models/${key}
        - work/frames/development
        - work/frames/test
      params: [repeats, sweep]
      outs:
        - work/sweeps/${key}

  # From here on, a stage reads only the variants and seeds that params.yaml names.
  evaluate:
    cmd: >-
      anyray stage evaluate --crops work/crops/test --models models --sweeps work/sweeps
      --results results --scores work/scores.parquet
    deps: [work/code/rest, work/crops/test, models, work/sweeps]
    params: [variants, repeats, evaluate]
    outs: [results/auc.csv, results/comparisons.csv, results/stability.csv, results/plots, work/scores.parquet]
    metrics: [results/metrics.json]

  # The next three talk to MLflow. An uncached output keeps DVC from replaying them out of its run cache.
  track:
    cmd: >-
      anyray stage track --summary results/cohort.json --results results --scores work/scores.parquet
      --models models --out work/run.json
    deps:
      - work/code
      - models
      - results/cohort.json
      - results/auc.csv
      - results/comparisons.csv
      - results/stability.csv
      - work/scores.parquet
    params: [name, cohort, crop, variants, repeats, train, sweep, evaluate]
    outs:
      - work/run.json: {cache: false}

  promote:
    cmd: >-
      anyray stage promote --development work/frames/development --test work/frames/test
      --validation results/validation.json --scores work/scores.parquet --run work/run.json
      --models models --sweeps work/sweeps --out results/promotion.json
    deps:
      - work/code
      - work/frames/development
      - work/frames/test
      - results/validation.json
      - work/scores.parquet
      - work/run.json
      - models
      - work/sweeps
    params: [name, variants, repeats, promote]
    outs:
      - results/promotion.json: {cache: false}

  report:
    cmd: >-
      anyray stage report --summary results/cohort.json --validation results/validation.json
      --results results --scores work/scores.parquet --promotion results/promotion.json
      --run work/run.json --models models --out results/report.html
    deps:
      - work/code
      - results/cohort.json
      - results/validation.json
      - results/auc.csv
      - results/comparisons.csv
      - results/stability.csv
      - results/promotion.json
      - work/scores.parquet
      - work/run.json
      - models
    params: [name, variants, repeats, evaluate]
    outs:
      - results/report.html: {cache: false}

  # Images can hold burned-in names, so the gallery is neither cached nor pushed.
  gallery:
    cmd: >-
      anyray stage gallery --test work/frames/test --scores work/scores.parquet
      --promotion results/promotion.json --models models --out private/gallery.html
    deps: [work/code/rest, work/frames/test, work/scores.parquet, results/promotion.json, models]
    params: [variants, repeats]
    outs:
      - private/gallery.html: {cache: false}

# For `dvc plots show`. Each has a panel for every effect or machine, and a line for every variant.
plots:
  - auc-under-effects:
      template: results/plots/template.json
      x: level
      y: {results/plots/stability.csv: auc}
  - flips-under-effects:
      template: results/plots/template.json
      x: level
      y: {results/plots/stability.csv: flip_rate}
  - roc:
      template: results/plots/template.json
      x: false_positive_rate
      y: {results/plots/roc.csv: sensitivity}
