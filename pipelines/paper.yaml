# PIPELINE DEFINITION
# Name: anyray-study
# Description: Train on one machine's chest x-rays, test on the others, and promote only then.
# Inputs:
#    images: str [Default: 's3://bucket/images']
#    labels: str [Default: 's3://bucket/labels.csv']
#    repo: str [Default: '']
#    revision: str [Default: '']
# Outputs:
#    promotion: system.Artifact
#    report: system.HTML
#    results: system.Metrics
components:
  comp-crop:
    executorLabel: exec-crop
    inputDefinitions:
      artifacts:
        frames:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: crop.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-crop-2:
    executorLabel: exec-crop-2
    inputDefinitions:
      artifacts:
        frames:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: crop.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-evaluate:
    executorLabel: exec-evaluate
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        models_0:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_1:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_2:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_3:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_4:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_5:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_6:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        sweeps_0:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_1:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_2:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_3:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_4:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_5:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_6:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, evaluate.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        results:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
        scores:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-gallery:
    executorLabel: exec-gallery
    inputDefinitions:
      artifacts:
        models_0:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_1:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_2:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_3:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_4:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_5:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_6:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        promotion:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        scores:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
  comp-identify:
    executorLabel: exec-identify
    inputDefinitions:
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: crop, train.'
          parameterType: STRING
    outputDefinitions:
      parameters:
        code:
          parameterType: STRING
        key:
          parameterType: STRING
        weights:
          parameterType: STRING
  comp-identify-2:
    executorLabel: exec-identify-2
    inputDefinitions:
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: crop, train.'
          parameterType: STRING
    outputDefinitions:
      parameters:
        code:
          parameterType: STRING
        key:
          parameterType: STRING
        weights:
          parameterType: STRING
  comp-ingest:
    executorLabel: exec-ingest
    inputDefinitions:
      artifacts:
        snapshot:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: cohort.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        ledger:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        summary:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-preflight:
    executorLabel: exec-preflight
    inputDefinitions:
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: crop, variants,
            train, sweep.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
  comp-preprocess:
    executorLabel: exec-preprocess
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-preprocess-2:
    executorLabel: exec-preprocess-2
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-preprocess-3:
    executorLabel: exec-preprocess-3
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-preprocess-4:
    executorLabel: exec-preprocess-4
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-preprocess-5:
    executorLabel: exec-preprocess-5
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-preprocess-6:
    executorLabel: exec-preprocess-6
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-preprocess-7:
    executorLabel: exec-preprocess-7
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-promote:
    executorLabel: exec-promote
    inputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        models_0:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_1:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_2:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_3:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_4:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_5:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_6:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        run:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        scores:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_0:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_1:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_2:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_3:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_4:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_5:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps_6:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        validation:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: name, variants,
            repeats, promote.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
  comp-report:
    executorLabel: exec-report
    inputDefinitions:
      artifacts:
        models_0:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_1:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_2:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_3:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_4:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_5:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_6:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        promotion:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        results:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
        run:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        scores:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        summary:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        validation:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: name, variants,
            repeats, evaluate.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.HTML
            schemaVersion: 0.0.1
  comp-resolve:
    executorLabel: exec-resolve
    inputDefinitions:
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        hashes:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        images:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        labels:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        repo:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        revision:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: source.'
          parameterType: STRING
    outputDefinitions:
      parameters:
        digest:
          parameterType: STRING
  comp-snapshot:
    executorLabel: exec-snapshot
    inputDefinitions:
      parameters:
        digest:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        hashes:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        images:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        labels:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        repo:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        resolved:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        revision:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: source.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-sweep:
    executorLabel: exec-sweep
    inputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        models:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, sweep.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-sweep-2:
    executorLabel: exec-sweep-2
    inputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        models:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, sweep.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-sweep-3:
    executorLabel: exec-sweep-3
    inputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        models:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, sweep.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-sweep-4:
    executorLabel: exec-sweep-4
    inputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        models:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, sweep.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-sweep-5:
    executorLabel: exec-sweep-5
    inputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        models:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, sweep.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-sweep-6:
    executorLabel: exec-sweep-6
    inputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        models:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, sweep.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-sweep-7:
    executorLabel: exec-sweep-7
    inputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        models:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, sweep.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-track:
    executorLabel: exec-track
    inputDefinitions:
      artifacts:
        models_0:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_1:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_2:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_3:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_4:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_5:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        models_6:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        results:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
        scores:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        summary:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: name, cohort,
            crop, variants, repeats, train, sweep, evaluate.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
  comp-train:
    executorLabel: exec-train
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        normalised:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        checkpoints:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        seeds:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, crop, train.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-train-2:
    executorLabel: exec-train-2
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        normalised:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        checkpoints:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        seeds:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, crop, train.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-train-3:
    executorLabel: exec-train-3
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        normalised:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        checkpoints:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        seeds:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, crop, train.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-train-4:
    executorLabel: exec-train-4
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        normalised:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        checkpoints:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        seeds:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, crop, train.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-train-5:
    executorLabel: exec-train-5
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        normalised:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        checkpoints:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        seeds:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, crop, train.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-train-6:
    executorLabel: exec-train-6
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        normalised:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        checkpoints:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        seeds:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, crop, train.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-train-dst:
    executorLabel: exec-train-dst
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        normalised:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        checkpoints:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        seeds:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, crop, train.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-validate:
    executorLabel: exec-validate
    inputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        summary:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: checks,
            repeats.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-crop:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --frames={{$.inputs.artifacts['frames'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - crop
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-crop-2:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --frames={{$.inputs.artifacts['frames'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - crop
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-evaluate:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --models={{$.inputs.artifacts['models_0'].path}}
        - --models={{$.inputs.artifacts['models_1'].path}}
        - --models={{$.inputs.artifacts['models_2'].path}}
        - --models={{$.inputs.artifacts['models_3'].path}}
        - --models={{$.inputs.artifacts['models_4'].path}}
        - --models={{$.inputs.artifacts['models_5'].path}}
        - --models={{$.inputs.artifacts['models_6'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_0'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_1'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_2'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_3'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_4'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_5'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_6'].path}}
        - --results={{$.outputs.artifacts['results'].path}}
        - --scores={{$.outputs.artifacts['scores'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - evaluate
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-gallery:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --test={{$.inputs.artifacts['test'].path}}
        - --scores={{$.inputs.artifacts['scores'].path}}
        - --promotion={{$.inputs.artifacts['promotion'].path}}
        - --models={{$.inputs.artifacts['models_0'].path}}
        - --models={{$.inputs.artifacts['models_1'].path}}
        - --models={{$.inputs.artifacts['models_2'].path}}
        - --models={{$.inputs.artifacts['models_3'].path}}
        - --models={{$.inputs.artifacts['models_4'].path}}
        - --models={{$.inputs.artifacts['models_5'].path}}
        - --models={{$.inputs.artifacts['models_6'].path}}
        - --out={{$.outputs.artifacts['out'].path}}/gallery.html
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - gallery
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-identify:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --code={{$.outputs.parameters['code'].output_file}}
        - --weights={{$.outputs.parameters['weights'].output_file}}
        - --key={{$.outputs.parameters['key'].output_file}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - identify
        env:
        - name: ANYRAY_CORES
          value: '1'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 1.0
          cpuRequest: 1.0
          memoryLimit: 1.073741824
          memoryRequest: 1.073741824
          resourceCpuLimit: '1'
          resourceCpuRequest: '1'
          resourceMemoryLimit: 1Gi
          resourceMemoryRequest: 1Gi
    exec-identify-2:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --code={{$.outputs.parameters['code'].output_file}}
        - --weights={{$.outputs.parameters['weights'].output_file}}
        - --key={{$.outputs.parameters['key'].output_file}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - identify
        env:
        - name: ANYRAY_CORES
          value: '1'
        image: anyray-cuda:latest
        resources:
          cpuLimit: 1.0
          cpuRequest: 1.0
          memoryLimit: 1.073741824
          memoryRequest: 1.073741824
          resourceCpuLimit: '1'
          resourceCpuRequest: '1'
          resourceMemoryLimit: 1Gi
          resourceMemoryRequest: 1Gi
    exec-ingest:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --snapshot={{$.inputs.artifacts['snapshot'].path}}
        - --development={{$.outputs.artifacts['development'].path}}
        - --test={{$.outputs.artifacts['test'].path}}
        - --summary={{$.outputs.artifacts['summary'].path}}
        - --ledger={{$.outputs.artifacts['ledger'].path}}/ledger.csv
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - ingest
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-preflight:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - preflight
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-preprocess:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - preprocess
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-preprocess-2:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - preprocess
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-preprocess-3:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - preprocess
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-preprocess-4:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - preprocess
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-preprocess-5:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - preprocess
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-preprocess-6:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - preprocess
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-preprocess-7:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - preprocess
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-promote:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --development={{$.inputs.artifacts['development'].path}}
        - --test={{$.inputs.artifacts['test'].path}}
        - --validation={{$.inputs.artifacts['validation'].path}}
        - --scores={{$.inputs.artifacts['scores'].path}}
        - --run={{$.inputs.artifacts['run'].path}}
        - --models={{$.inputs.artifacts['models_0'].path}}
        - --models={{$.inputs.artifacts['models_1'].path}}
        - --models={{$.inputs.artifacts['models_2'].path}}
        - --models={{$.inputs.artifacts['models_3'].path}}
        - --models={{$.inputs.artifacts['models_4'].path}}
        - --models={{$.inputs.artifacts['models_5'].path}}
        - --models={{$.inputs.artifacts['models_6'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_0'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_1'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_2'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_3'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_4'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_5'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps_6'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - promote
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-report:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --summary={{$.inputs.artifacts['summary'].path}}
        - --validation={{$.inputs.artifacts['validation'].path}}
        - --results={{$.inputs.artifacts['results'].path}}
        - --scores={{$.inputs.artifacts['scores'].path}}
        - --promotion={{$.inputs.artifacts['promotion'].path}}
        - --run={{$.inputs.artifacts['run'].path}}
        - --models={{$.inputs.artifacts['models_0'].path}}
        - --models={{$.inputs.artifacts['models_1'].path}}
        - --models={{$.inputs.artifacts['models_2'].path}}
        - --models={{$.inputs.artifacts['models_3'].path}}
        - --models={{$.inputs.artifacts['models_4'].path}}
        - --models={{$.inputs.artifacts['models_5'].path}}
        - --models={{$.inputs.artifacts['models_6'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - report
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-resolve:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "images", "Then": "--images={{$.inputs.parameters[''images'']}}"}}'
        - '{"IfPresent": {"InputName": "labels", "Then": "--labels={{$.inputs.parameters[''labels'']}}"}}'
        - '{"IfPresent": {"InputName": "repo", "Then": "--repo={{$.inputs.parameters[''repo'']}}"}}'
        - '{"IfPresent": {"InputName": "revision", "Then": "--revision={{$.inputs.parameters[''revision'']}}"}}'
        - '{"IfPresent": {"InputName": "hashes", "Then": "--hashes={{$.inputs.parameters[''hashes'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --digest={{$.outputs.parameters['digest'].output_file}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - resolve
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-snapshot:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "images", "Then": "--images={{$.inputs.parameters[''images'']}}"}}'
        - '{"IfPresent": {"InputName": "labels", "Then": "--labels={{$.inputs.parameters[''labels'']}}"}}'
        - '{"IfPresent": {"InputName": "repo", "Then": "--repo={{$.inputs.parameters[''repo'']}}"}}'
        - '{"IfPresent": {"InputName": "revision", "Then": "--revision={{$.inputs.parameters[''revision'']}}"}}'
        - '{"IfPresent": {"InputName": "digest", "Then": "--digest={{$.inputs.parameters[''digest'']}}"}}'
        - '{"IfPresent": {"InputName": "resolved", "Then": "--resolved={{$.inputs.parameters[''resolved'']}}"}}'
        - '{"IfPresent": {"InputName": "hashes", "Then": "--hashes={{$.inputs.parameters[''hashes'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - snapshot
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-sweep:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --development={{$.inputs.artifacts['development'].path}}
        - --test={{$.inputs.artifacts['test'].path}}
        - --models={{$.inputs.artifacts['models'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - sweep
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-sweep-2:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --development={{$.inputs.artifacts['development'].path}}
        - --test={{$.inputs.artifacts['test'].path}}
        - --models={{$.inputs.artifacts['models'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - sweep
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-sweep-3:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --development={{$.inputs.artifacts['development'].path}}
        - --test={{$.inputs.artifacts['test'].path}}
        - --models={{$.inputs.artifacts['models'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - sweep
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-sweep-4:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --development={{$.inputs.artifacts['development'].path}}
        - --test={{$.inputs.artifacts['test'].path}}
        - --models={{$.inputs.artifacts['models'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - sweep
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-sweep-5:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --development={{$.inputs.artifacts['development'].path}}
        - --test={{$.inputs.artifacts['test'].path}}
        - --models={{$.inputs.artifacts['models'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - sweep
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-sweep-6:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --development={{$.inputs.artifacts['development'].path}}
        - --test={{$.inputs.artifacts['test'].path}}
        - --models={{$.inputs.artifacts['models'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - sweep
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-sweep-7:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --development={{$.inputs.artifacts['development'].path}}
        - --test={{$.inputs.artifacts['test'].path}}
        - --models={{$.inputs.artifacts['models'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - sweep
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-track:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --summary={{$.inputs.artifacts['summary'].path}}
        - --results={{$.inputs.artifacts['results'].path}}
        - --scores={{$.inputs.artifacts['scores'].path}}
        - --models={{$.inputs.artifacts['models_0'].path}}
        - --models={{$.inputs.artifacts['models_1'].path}}
        - --models={{$.inputs.artifacts['models_2'].path}}
        - --models={{$.inputs.artifacts['models_3'].path}}
        - --models={{$.inputs.artifacts['models_4'].path}}
        - --models={{$.inputs.artifacts['models_5'].path}}
        - --models={{$.inputs.artifacts['models_6'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - track
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
    exec-train:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "seeds", "Then": "--seeds={{$.inputs.parameters[''seeds'']}}"}}'
        - '{"IfPresent": {"InputName": "checkpoints", "Then": "--checkpoints={{$.inputs.parameters[''checkpoints'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --normalised={{$.inputs.artifacts['normalised'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - train
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-train-2:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "seeds", "Then": "--seeds={{$.inputs.parameters[''seeds'']}}"}}'
        - '{"IfPresent": {"InputName": "checkpoints", "Then": "--checkpoints={{$.inputs.parameters[''checkpoints'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --normalised={{$.inputs.artifacts['normalised'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - train
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-train-3:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "seeds", "Then": "--seeds={{$.inputs.parameters[''seeds'']}}"}}'
        - '{"IfPresent": {"InputName": "checkpoints", "Then": "--checkpoints={{$.inputs.parameters[''checkpoints'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --normalised={{$.inputs.artifacts['normalised'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - train
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-train-4:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "seeds", "Then": "--seeds={{$.inputs.parameters[''seeds'']}}"}}'
        - '{"IfPresent": {"InputName": "checkpoints", "Then": "--checkpoints={{$.inputs.parameters[''checkpoints'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --normalised={{$.inputs.artifacts['normalised'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - train
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-train-5:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "seeds", "Then": "--seeds={{$.inputs.parameters[''seeds'']}}"}}'
        - '{"IfPresent": {"InputName": "checkpoints", "Then": "--checkpoints={{$.inputs.parameters[''checkpoints'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --normalised={{$.inputs.artifacts['normalised'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - train
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-train-6:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "seeds", "Then": "--seeds={{$.inputs.parameters[''seeds'']}}"}}'
        - '{"IfPresent": {"InputName": "checkpoints", "Then": "--checkpoints={{$.inputs.parameters[''checkpoints'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --normalised={{$.inputs.artifacts['normalised'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - train
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-train-dst:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "seeds", "Then": "--seeds={{$.inputs.parameters[''seeds'']}}"}}'
        - '{"IfPresent": {"InputName": "checkpoints", "Then": "--checkpoints={{$.inputs.parameters[''checkpoints'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --normalised={{$.inputs.artifacts['normalised'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - train-dst
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cuda:latest
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 34.359738368
          memoryRequest: 34.359738368
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 32Gi
          resourceMemoryRequest: 32Gi
    exec-validate:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --development={{$.inputs.artifacts['development'].path}}
        - --test={{$.inputs.artifacts['test'].path}}
        - --summary={{$.inputs.artifacts['summary'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - validate
        env:
        - name: ANYRAY_CORES
          value: '4'
        image: anyray-cpu:latest
        resources:
          cpuLimit: 4.0
          cpuRequest: 4.0
          memoryLimit: 8.589934592
          memoryRequest: 8.589934592
          resourceCpuLimit: '4'
          resourceCpuRequest: '4'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 8Gi
pipelineInfo:
  description: Train on one machine's chest x-rays, test on the others, and promote
    only then.
  name: anyray-study
root:
  dag:
    outputs:
      artifacts:
        promotion:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: promote
        report:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: report
        results:
          artifactSelectors:
          - outputArtifactKey: results
            producerSubtask: evaluate
    tasks:
      crop:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-crop
        dependentTasks:
        - identify
        - ingest
        - validate
        inputs:
          artifacts:
            frames:
              taskOutputArtifact:
                outputArtifactKey: development
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            salt:
              taskOutputParameter:
                outputParameterKey: weights
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: crop development
      crop-2:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-crop-2
        dependentTasks:
        - identify
        - ingest
        - validate
        inputs:
          artifacts:
            frames:
              taskOutputArtifact:
                outputArtifactKey: test
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            salt:
              taskOutputParameter:
                outputParameterKey: weights
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: crop test
      evaluate:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate
        dependentTasks:
        - crop-2
        - identify-2
        - sweep
        - sweep-2
        - sweep-3
        - sweep-4
        - sweep-5
        - sweep-6
        - sweep-7
        - train
        - train-2
        - train-3
        - train-4
        - train-5
        - train-6
        - train-dst
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop-2
            models_0:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train
            models_1:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-2
            models_2:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-3
            models_3:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-4
            models_4:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-5
            models_5:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-dst
            models_6:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-6
            sweeps_0:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep
            sweeps_1:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-2
            sweeps_2:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-3
            sweeps_3:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-4
            sweeps_4:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-5
            sweeps_5:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-6
            sweeps_6:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-7
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            settings:
              runtimeValue:
                constant: '{"repeats":{"seeds":10,"validation_share":0.2},"variants":{"baseline":{"normalisation":{"name":"none"},"augmentation":{"name":"none"},"objective":{"name":"plain"},"train":{}},"he":{"normalisation":{"name":"he"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"clahe":{"normalisation":{"name":"clahe"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"um":{"normalisation":{"name":"um"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"xm":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"plain"},"train":{}},"dst":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"dst"},"train":{}},"robust":{"normalisation":{"name":"he","smoothing":1,"flattening":0.6},"augmentation":{"name":"machines","lesions":0.5,"findings":2,"bedside":0.3},"objective":{"name":"locating"},"train":{"primed":false,"antialiased":true,"adversary":0.004,"steps":15000,"batch":4,"learning_rate":0.003,"validations":1,"averaging":0.5}}},"evaluate":{"reference":"xm","alpha":0.05,"min_cases":5,"device":"cuda"}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: evaluate
      gallery:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-gallery
        dependentTasks:
        - evaluate
        - identify
        - ingest
        - promote
        - train
        - train-2
        - train-3
        - train-4
        - train-5
        - train-6
        - train-dst
        inputs:
          artifacts:
            models_0:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train
            models_1:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-2
            models_2:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-3
            models_3:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-4
            models_4:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-5
            models_5:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-dst
            models_6:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-6
            promotion:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: promote
            scores:
              taskOutputArtifact:
                outputArtifactKey: scores
                producerTask: evaluate
            test:
              taskOutputArtifact:
                outputArtifactKey: test
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"repeats":{"seeds":10,"validation_share":0.2},"variants":{"baseline":{"normalisation":{"name":"none"},"augmentation":{"name":"none"},"objective":{"name":"plain"},"train":{}},"he":{"normalisation":{"name":"he"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"clahe":{"normalisation":{"name":"clahe"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"um":{"normalisation":{"name":"um"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"xm":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"plain"},"train":{}},"dst":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"dst"},"train":{}},"robust":{"normalisation":{"name":"he","smoothing":1,"flattening":0.6},"augmentation":{"name":"machines","lesions":0.5,"findings":2,"bedside":0.3},"objective":{"name":"locating"},"train":{"primed":false,"antialiased":true,"adversary":0.004,"steps":15000,"batch":4,"learning_rate":0.003,"validations":1,"averaging":0.5}}}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: gallery
      identify:
        cachingOptions: {}
        componentRef:
          name: comp-identify
        inputs:
          parameters:
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null},"train":{"primed":false,"antialiased":false,"adversary":0.0,"steps":30000,"batch":4,"balance":"overall","optimiser":"adam","learning_rate":0.003,"weight_decay":0.0,"schedule":"cosine","validations":20,"averaging":0.0,"precision":"auto","backbone":"tf_efficientnet_b6.aa_in1k","weights":"imagenet","sensitivity":0.9,"device":"cuda"}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: identify anyray-cpu:latest
      identify-2:
        cachingOptions: {}
        componentRef:
          name: comp-identify-2
        inputs:
          parameters:
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null},"train":{"primed":false,"antialiased":false,"adversary":0.0,"steps":30000,"batch":4,"balance":"overall","optimiser":"adam","learning_rate":0.003,"weight_decay":0.0,"schedule":"cosine","validations":20,"averaging":0.0,"precision":"auto","backbone":"tf_efficientnet_b6.aa_in1k","weights":"imagenet","sensitivity":0.9,"device":"cuda"}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: identify anyray-cuda:latest
      ingest:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-ingest
        dependentTasks:
        - identify
        - snapshot
        inputs:
          artifacts:
            snapshot:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: snapshot
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            salt:
              taskOutputParameter:
                outputParameterKey: key
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"cohort":{"image_column":null,"label_column":null,"findings_column":null,"machine_column":null,"patient_column":null,"reader_column":null,"targets":[],"normal_words":[],"abnormal_words":[],"placeholder_ids":[],"train_on":"machine","test_share":0.15,"frame":768}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: ingest
      preflight:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-preflight
        dependentTasks:
        - identify
        inputs:
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            salt:
              taskOutputParameter:
                outputParameterKey: weights
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null},"variants":{"baseline":{"normalisation":{"name":"none"},"augmentation":{"name":"none"},"objective":{"name":"plain"},"train":{}},"he":{"normalisation":{"name":"he"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"clahe":{"normalisation":{"name":"clahe"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"um":{"normalisation":{"name":"um"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"xm":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"plain"},"train":{}},"dst":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"dst"},"train":{}},"robust":{"normalisation":{"name":"he","smoothing":1,"flattening":0.6},"augmentation":{"name":"machines","lesions":0.5,"findings":2,"bedside":0.3},"objective":{"name":"locating"},"train":{"primed":false,"antialiased":true,"adversary":0.004,"steps":15000,"batch":4,"learning_rate":0.003,"validations":1,"averaging":0.5}}},"train":{"primed":false,"antialiased":false,"adversary":0.0,"steps":30000,"batch":4,"balance":"overall","optimiser":"adam","learning_rate":0.003,"weight_decay":0.0,"schedule":"cosine","validations":20,"averaging":0.0,"precision":"auto","backbone":"tf_efficientnet_b6.aa_in1k","weights":"imagenet","sensitivity":0.9,"device":"cuda"},"sweep":{"gamma":[0.2,0.33,0.5,0.7,1.4,2.0,3.0,5.0],"sharpness":[-12.0,-8.0,-4.0,4.0,8.0,12.0],"noise":[0.02,0.04,0.07,0.1],"machines":null,"device":"cuda"}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: preflight
      preprocess:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-preprocess
        dependentTasks:
        - crop
        - identify
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"variants":{"baseline":{"normalisation":{"name":"none"}}}}'
            variant:
              runtimeValue:
                constant: baseline
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: preprocess baseline
      preprocess-2:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-preprocess-2
        dependentTasks:
        - crop
        - identify
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"variants":{"he":{"normalisation":{"name":"he"}}}}'
            variant:
              runtimeValue:
                constant: he
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: preprocess he
      preprocess-3:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-preprocess-3
        dependentTasks:
        - crop
        - identify
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"variants":{"clahe":{"normalisation":{"name":"clahe"}}}}'
            variant:
              runtimeValue:
                constant: clahe
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: preprocess clahe
      preprocess-4:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-preprocess-4
        dependentTasks:
        - crop
        - identify
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"variants":{"um":{"normalisation":{"name":"um"}}}}'
            variant:
              runtimeValue:
                constant: um
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: preprocess um
      preprocess-5:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-preprocess-5
        dependentTasks:
        - crop
        - identify
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"variants":{"xm":{"normalisation":{"name":"xm"}}}}'
            variant:
              runtimeValue:
                constant: xm
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: preprocess xm
      preprocess-6:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-preprocess-6
        dependentTasks:
        - crop
        - identify
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"variants":{"dst":{"normalisation":{"name":"xm"}}}}'
            variant:
              runtimeValue:
                constant: dst
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: preprocess dst
      preprocess-7:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-preprocess-7
        dependentTasks:
        - crop
        - identify
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"variants":{"robust":{"normalisation":{"name":"he","smoothing":1,"flattening":0.6}}}}'
            variant:
              runtimeValue:
                constant: robust
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: preprocess robust
      promote:
        cachingOptions: {}
        componentRef:
          name: comp-promote
        dependentTasks:
        - evaluate
        - identify
        - ingest
        - sweep
        - sweep-2
        - sweep-3
        - sweep-4
        - sweep-5
        - sweep-6
        - sweep-7
        - track
        - train
        - train-2
        - train-3
        - train-4
        - train-5
        - train-6
        - train-dst
        - validate
        inputs:
          artifacts:
            development:
              taskOutputArtifact:
                outputArtifactKey: development
                producerTask: ingest
            models_0:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train
            models_1:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-2
            models_2:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-3
            models_3:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-4
            models_4:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-5
            models_5:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-dst
            models_6:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-6
            run:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: track
            scores:
              taskOutputArtifact:
                outputArtifactKey: scores
                producerTask: evaluate
            sweeps_0:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep
            sweeps_1:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-2
            sweeps_2:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-3
            sweeps_3:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-4
            sweeps_4:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-5
            sweeps_5:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-6
            sweeps_6:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: sweep-7
            test:
              taskOutputArtifact:
                outputArtifactKey: test
                producerTask: ingest
            validation:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: validate
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"name":"study","repeats":{"seeds":10,"validation_share":0.2},"variants":{"baseline":{"normalisation":{"name":"none"},"augmentation":{"name":"none"},"objective":{"name":"plain"},"train":{}},"he":{"normalisation":{"name":"he"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"clahe":{"normalisation":{"name":"clahe"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"um":{"normalisation":{"name":"um"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"xm":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"plain"},"train":{}},"dst":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"dst"},"train":{}},"robust":{"normalisation":{"name":"he","smoothing":1,"flattening":0.6},"augmentation":{"name":"machines","lesions":0.5,"findings":2,"bedside":0.3},"objective":{"name":"locating"},"train":{"primed":false,"antialiased":true,"adversary":0.004,"steps":15000,"batch":4,"learning_rate":0.003,"validations":1,"averaging":0.5}}},"promote":{"min_cases":20,"min_unseen_machines":1,"unproven":[],"min_auc":0.8,"min_sensitivity":0.8,"min_specificity":0.5,"max_flip_rate":0.1,"margin":0.05,"alpha":0.05}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: promote
      report:
        cachingOptions: {}
        componentRef:
          name: comp-report
        dependentTasks:
        - evaluate
        - identify
        - ingest
        - promote
        - track
        - train
        - train-2
        - train-3
        - train-4
        - train-5
        - train-6
        - train-dst
        - validate
        inputs:
          artifacts:
            models_0:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train
            models_1:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-2
            models_2:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-3
            models_3:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-4
            models_4:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-5
            models_5:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-dst
            models_6:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-6
            promotion:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: promote
            results:
              taskOutputArtifact:
                outputArtifactKey: results
                producerTask: evaluate
            run:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: track
            scores:
              taskOutputArtifact:
                outputArtifactKey: scores
                producerTask: evaluate
            summary:
              taskOutputArtifact:
                outputArtifactKey: summary
                producerTask: ingest
            validation:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: validate
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"name":"study","repeats":{"seeds":10,"validation_share":0.2},"variants":{"baseline":{"normalisation":{"name":"none"},"augmentation":{"name":"none"},"objective":{"name":"plain"},"train":{}},"he":{"normalisation":{"name":"he"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"clahe":{"normalisation":{"name":"clahe"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"um":{"normalisation":{"name":"um"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"xm":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"plain"},"train":{}},"dst":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"dst"},"train":{}},"robust":{"normalisation":{"name":"he","smoothing":1,"flattening":0.6},"augmentation":{"name":"machines","lesions":0.5,"findings":2,"bedside":0.3},"objective":{"name":"locating"},"train":{"primed":false,"antialiased":true,"adversary":0.004,"steps":15000,"batch":4,"learning_rate":0.003,"validations":1,"averaging":0.5}}},"evaluate":{"reference":"xm","alpha":0.05,"min_cases":5,"device":"cuda"}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: report
      resolve:
        cachingOptions: {}
        componentRef:
          name: comp-resolve
        dependentTasks:
        - identify
        - preflight
        inputs:
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            images:
              componentInputParameter: images
            labels:
              componentInputParameter: labels
            repo:
              componentInputParameter: repo
            revision:
              componentInputParameter: revision
            settings:
              runtimeValue:
                constant: '{"source":{"images":"s3://bucket/images","labels":"s3://bucket/labels.csv"}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: resolve
      snapshot:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-snapshot
        dependentTasks:
        - identify
        - resolve
        inputs:
          parameters:
            digest:
              taskOutputParameter:
                outputParameterKey: digest
                producerTask: resolve
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            images:
              componentInputParameter: images
            labels:
              componentInputParameter: labels
            repo:
              componentInputParameter: repo
            revision:
              componentInputParameter: revision
            settings:
              runtimeValue:
                constant: '{"source":{"images":"s3://bucket/images","labels":"s3://bucket/labels.csv"}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: snapshot
      sweep:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-sweep
        dependentTasks:
        - identify-2
        - ingest
        - train
        inputs:
          artifacts:
            development:
              taskOutputArtifact:
                outputArtifactKey: development
                producerTask: ingest
            models:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train
            test:
              taskOutputArtifact:
                outputArtifactKey: test
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            settings:
              runtimeValue:
                constant: '{"repeats":{"seeds":10,"validation_share":0.2},"variants":{"baseline":{"normalisation":{"name":"none"},"augmentation":{"name":"none"},"objective":{"name":"plain"},"train":{}}},"sweep":{"gamma":[0.2,0.33,0.5,0.7,1.4,2.0,3.0,5.0],"sharpness":[-12.0,-8.0,-4.0,4.0,8.0,12.0],"noise":[0.02,0.04,0.07,0.1],"machines":null,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: baseline
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: sweep baseline
      sweep-2:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-sweep-2
        dependentTasks:
        - identify-2
        - ingest
        - train-2
        inputs:
          artifacts:
            development:
              taskOutputArtifact:
                outputArtifactKey: development
                producerTask: ingest
            models:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-2
            test:
              taskOutputArtifact:
                outputArtifactKey: test
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            settings:
              runtimeValue:
                constant: '{"repeats":{"seeds":10,"validation_share":0.2},"variants":{"he":{"normalisation":{"name":"he"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}}},"sweep":{"gamma":[0.2,0.33,0.5,0.7,1.4,2.0,3.0,5.0],"sharpness":[-12.0,-8.0,-4.0,4.0,8.0,12.0],"noise":[0.02,0.04,0.07,0.1],"machines":null,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: he
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: sweep he
      sweep-3:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-sweep-3
        dependentTasks:
        - identify-2
        - ingest
        - train-3
        inputs:
          artifacts:
            development:
              taskOutputArtifact:
                outputArtifactKey: development
                producerTask: ingest
            models:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-3
            test:
              taskOutputArtifact:
                outputArtifactKey: test
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            settings:
              runtimeValue:
                constant: '{"repeats":{"seeds":10,"validation_share":0.2},"variants":{"clahe":{"normalisation":{"name":"clahe"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}}},"sweep":{"gamma":[0.2,0.33,0.5,0.7,1.4,2.0,3.0,5.0],"sharpness":[-12.0,-8.0,-4.0,4.0,8.0,12.0],"noise":[0.02,0.04,0.07,0.1],"machines":null,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: clahe
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: sweep clahe
      sweep-4:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-sweep-4
        dependentTasks:
        - identify-2
        - ingest
        - train-4
        inputs:
          artifacts:
            development:
              taskOutputArtifact:
                outputArtifactKey: development
                producerTask: ingest
            models:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-4
            test:
              taskOutputArtifact:
                outputArtifactKey: test
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            settings:
              runtimeValue:
                constant: '{"repeats":{"seeds":10,"validation_share":0.2},"variants":{"um":{"normalisation":{"name":"um"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}}},"sweep":{"gamma":[0.2,0.33,0.5,0.7,1.4,2.0,3.0,5.0],"sharpness":[-12.0,-8.0,-4.0,4.0,8.0,12.0],"noise":[0.02,0.04,0.07,0.1],"machines":null,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: um
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: sweep um
      sweep-5:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-sweep-5
        dependentTasks:
        - identify-2
        - ingest
        - train-5
        inputs:
          artifacts:
            development:
              taskOutputArtifact:
                outputArtifactKey: development
                producerTask: ingest
            models:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-5
            test:
              taskOutputArtifact:
                outputArtifactKey: test
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            settings:
              runtimeValue:
                constant: '{"repeats":{"seeds":10,"validation_share":0.2},"variants":{"xm":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"plain"},"train":{}}},"sweep":{"gamma":[0.2,0.33,0.5,0.7,1.4,2.0,3.0,5.0],"sharpness":[-12.0,-8.0,-4.0,4.0,8.0,12.0],"noise":[0.02,0.04,0.07,0.1],"machines":null,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: xm
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: sweep xm
      sweep-6:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-sweep-6
        dependentTasks:
        - identify-2
        - ingest
        - train-dst
        inputs:
          artifacts:
            development:
              taskOutputArtifact:
                outputArtifactKey: development
                producerTask: ingest
            models:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-dst
            test:
              taskOutputArtifact:
                outputArtifactKey: test
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            settings:
              runtimeValue:
                constant: '{"repeats":{"seeds":10,"validation_share":0.2},"variants":{"dst":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"dst"},"train":{}}},"sweep":{"gamma":[0.2,0.33,0.5,0.7,1.4,2.0,3.0,5.0],"sharpness":[-12.0,-8.0,-4.0,4.0,8.0,12.0],"noise":[0.02,0.04,0.07,0.1],"machines":null,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: dst
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: sweep dst
      sweep-7:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-sweep-7
        dependentTasks:
        - identify-2
        - ingest
        - train-6
        inputs:
          artifacts:
            development:
              taskOutputArtifact:
                outputArtifactKey: development
                producerTask: ingest
            models:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-6
            test:
              taskOutputArtifact:
                outputArtifactKey: test
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            settings:
              runtimeValue:
                constant: '{"repeats":{"seeds":10,"validation_share":0.2},"variants":{"robust":{"normalisation":{"name":"he","smoothing":1,"flattening":0.6},"augmentation":{"name":"machines","lesions":0.5,"findings":2,"bedside":0.3},"objective":{"name":"locating"},"train":{"primed":false,"antialiased":true,"adversary":0.004,"steps":15000,"batch":4,"learning_rate":0.003,"validations":1,"averaging":0.5}}},"sweep":{"gamma":[0.2,0.33,0.5,0.7,1.4,2.0,3.0,5.0],"sharpness":[-12.0,-8.0,-4.0,4.0,8.0,12.0],"noise":[0.02,0.04,0.07,0.1],"machines":null,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: robust
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: sweep robust
      track:
        cachingOptions: {}
        componentRef:
          name: comp-track
        dependentTasks:
        - evaluate
        - identify
        - ingest
        - train
        - train-2
        - train-3
        - train-4
        - train-5
        - train-6
        - train-dst
        inputs:
          artifacts:
            models_0:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train
            models_1:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-2
            models_2:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-3
            models_3:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-4
            models_4:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-5
            models_5:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-dst
            models_6:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: train-6
            results:
              taskOutputArtifact:
                outputArtifactKey: results
                producerTask: evaluate
            scores:
              taskOutputArtifact:
                outputArtifactKey: scores
                producerTask: evaluate
            summary:
              taskOutputArtifact:
                outputArtifactKey: summary
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"name":"study","cohort":{"image_column":null,"label_column":null,"findings_column":null,"machine_column":null,"patient_column":null,"reader_column":null,"targets":[],"normal_words":[],"abnormal_words":[],"placeholder_ids":[],"train_on":"machine","test_share":0.15,"frame":768},"crop":{"size":512,"margin":0.05,"segmenter":null},"repeats":{"seeds":10,"validation_share":0.2},"variants":{"baseline":{"normalisation":{"name":"none"},"augmentation":{"name":"none"},"objective":{"name":"plain"},"train":{}},"he":{"normalisation":{"name":"he"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"clahe":{"normalisation":{"name":"clahe"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"um":{"normalisation":{"name":"um"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}},"xm":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"plain"},"train":{}},"dst":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"dst"},"train":{}},"robust":{"normalisation":{"name":"he","smoothing":1,"flattening":0.6},"augmentation":{"name":"machines","lesions":0.5,"findings":2,"bedside":0.3},"objective":{"name":"locating"},"train":{"primed":false,"antialiased":true,"adversary":0.004,"steps":15000,"batch":4,"learning_rate":0.003,"validations":1,"averaging":0.5}}},"train":{"primed":false,"antialiased":false,"adversary":0.0,"steps":30000,"batch":4,"balance":"overall","optimiser":"adam","learning_rate":0.003,"weight_decay":0.0,"schedule":"cosine","validations":20,"averaging":0.0,"precision":"auto","backbone":"tf_efficientnet_b6.aa_in1k","weights":"imagenet","sensitivity":0.9,"device":"cuda"},"sweep":{"gamma":[0.2,0.33,0.5,0.7,1.4,2.0,3.0,5.0],"sharpness":[-12.0,-8.0,-4.0,4.0,8.0,12.0],"noise":[0.02,0.04,0.07,0.1],"machines":null,"device":"cuda"},"evaluate":{"reference":"xm","alpha":0.05,"min_cases":5,"device":"cuda"}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: track
      train:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train
        dependentTasks:
        - crop
        - identify-2
        - preprocess
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
            normalised:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: preprocess
          parameters:
            checkpoints:
              runtimeValue:
                constant: /anyray/checkpoints
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            salt:
              taskOutputParameter:
                outputParameterKey: weights
                producerTask: identify-2
            seeds:
              runtimeValue:
                constant: 0,1,2,3,4,5,6,7,8,9
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null},"repeats":{"seeds":10,"validation_share":0.2},"variants":{"baseline":{"normalisation":{"name":"none"},"augmentation":{"name":"none"},"objective":{"name":"plain"},"train":{}}},"train":{"primed":false,"antialiased":false,"adversary":0.0,"steps":30000,"batch":4,"balance":"overall","optimiser":"adam","learning_rate":0.003,"weight_decay":0.0,"schedule":"cosine","validations":20,"averaging":0.0,"precision":"auto","backbone":"tf_efficientnet_b6.aa_in1k","weights":"imagenet","sensitivity":0.9,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: baseline
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: train baseline seeds 0,1,2,3,4,5,6,7,8,9
      train-2:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-2
        dependentTasks:
        - crop
        - identify-2
        - preprocess-2
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
            normalised:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: preprocess-2
          parameters:
            checkpoints:
              runtimeValue:
                constant: /anyray/checkpoints
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            salt:
              taskOutputParameter:
                outputParameterKey: weights
                producerTask: identify-2
            seeds:
              runtimeValue:
                constant: 0,1,2,3,4,5,6,7,8,9
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null},"repeats":{"seeds":10,"validation_share":0.2},"variants":{"he":{"normalisation":{"name":"he"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}}},"train":{"primed":false,"antialiased":false,"adversary":0.0,"steps":30000,"batch":4,"balance":"overall","optimiser":"adam","learning_rate":0.003,"weight_decay":0.0,"schedule":"cosine","validations":20,"averaging":0.0,"precision":"auto","backbone":"tf_efficientnet_b6.aa_in1k","weights":"imagenet","sensitivity":0.9,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: he
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: train he seeds 0,1,2,3,4,5,6,7,8,9
      train-3:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-3
        dependentTasks:
        - crop
        - identify-2
        - preprocess-3
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
            normalised:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: preprocess-3
          parameters:
            checkpoints:
              runtimeValue:
                constant: /anyray/checkpoints
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            salt:
              taskOutputParameter:
                outputParameterKey: weights
                producerTask: identify-2
            seeds:
              runtimeValue:
                constant: 0,1,2,3,4,5,6,7,8,9
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null},"repeats":{"seeds":10,"validation_share":0.2},"variants":{"clahe":{"normalisation":{"name":"clahe"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}}},"train":{"primed":false,"antialiased":false,"adversary":0.0,"steps":30000,"batch":4,"balance":"overall","optimiser":"adam","learning_rate":0.003,"weight_decay":0.0,"schedule":"cosine","validations":20,"averaging":0.0,"precision":"auto","backbone":"tf_efficientnet_b6.aa_in1k","weights":"imagenet","sensitivity":0.9,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: clahe
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: train clahe seeds 0,1,2,3,4,5,6,7,8,9
      train-4:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-4
        dependentTasks:
        - crop
        - identify-2
        - preprocess-4
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
            normalised:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: preprocess-4
          parameters:
            checkpoints:
              runtimeValue:
                constant: /anyray/checkpoints
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            salt:
              taskOutputParameter:
                outputParameterKey: weights
                producerTask: identify-2
            seeds:
              runtimeValue:
                constant: 0,1,2,3,4,5,6,7,8,9
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null},"repeats":{"seeds":10,"validation_share":0.2},"variants":{"um":{"normalisation":{"name":"um"},"augmentation":{"name":"geometric"},"objective":{"name":"plain"},"train":{}}},"train":{"primed":false,"antialiased":false,"adversary":0.0,"steps":30000,"batch":4,"balance":"overall","optimiser":"adam","learning_rate":0.003,"weight_decay":0.0,"schedule":"cosine","validations":20,"averaging":0.0,"precision":"auto","backbone":"tf_efficientnet_b6.aa_in1k","weights":"imagenet","sensitivity":0.9,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: um
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: train um seeds 0,1,2,3,4,5,6,7,8,9
      train-5:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-5
        dependentTasks:
        - crop
        - identify-2
        - preprocess-5
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
            normalised:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: preprocess-5
          parameters:
            checkpoints:
              runtimeValue:
                constant: /anyray/checkpoints
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            salt:
              taskOutputParameter:
                outputParameterKey: weights
                producerTask: identify-2
            seeds:
              runtimeValue:
                constant: 0,1,2,3,4,5,6,7,8,9
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null},"repeats":{"seeds":10,"validation_share":0.2},"variants":{"xm":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"plain"},"train":{}}},"train":{"primed":false,"antialiased":false,"adversary":0.0,"steps":30000,"batch":4,"balance":"overall","optimiser":"adam","learning_rate":0.003,"weight_decay":0.0,"schedule":"cosine","validations":20,"averaging":0.0,"precision":"auto","backbone":"tf_efficientnet_b6.aa_in1k","weights":"imagenet","sensitivity":0.9,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: xm
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: train xm seeds 0,1,2,3,4,5,6,7,8,9
      train-6:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-6
        dependentTasks:
        - crop
        - identify-2
        - preprocess-7
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
            normalised:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: preprocess-7
          parameters:
            checkpoints:
              runtimeValue:
                constant: /anyray/checkpoints
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            salt:
              taskOutputParameter:
                outputParameterKey: weights
                producerTask: identify-2
            seeds:
              runtimeValue:
                constant: 0,1,2,3,4,5,6,7,8,9
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null},"repeats":{"seeds":10,"validation_share":0.2},"variants":{"robust":{"normalisation":{"name":"he","smoothing":1,"flattening":0.6},"augmentation":{"name":"machines","lesions":0.5,"findings":2,"bedside":0.3},"objective":{"name":"locating"},"train":{"primed":false,"antialiased":true,"adversary":0.004,"steps":15000,"batch":4,"learning_rate":0.003,"validations":1,"averaging":0.5}}},"train":{"primed":false,"antialiased":false,"adversary":0.0,"steps":30000,"batch":4,"balance":"overall","optimiser":"adam","learning_rate":0.003,"weight_decay":0.0,"schedule":"cosine","validations":20,"averaging":0.0,"precision":"auto","backbone":"tf_efficientnet_b6.aa_in1k","weights":"imagenet","sensitivity":0.9,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: robust
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: train robust seeds 0,1,2,3,4,5,6,7,8,9
      train-dst:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-dst
        dependentTasks:
        - crop
        - identify-2
        - preprocess-6
        inputs:
          artifacts:
            crops:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: crop
            normalised:
              taskOutputArtifact:
                outputArtifactKey: out
                producerTask: preprocess-6
          parameters:
            checkpoints:
              runtimeValue:
                constant: /anyray/checkpoints
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify-2
            salt:
              taskOutputParameter:
                outputParameterKey: weights
                producerTask: identify-2
            seeds:
              runtimeValue:
                constant: 0,1,2,3,4,5,6,7,8,9
            settings:
              runtimeValue:
                constant: '{"crop":{"size":512,"margin":0.05,"segmenter":null},"repeats":{"seeds":10,"validation_share":0.2},"variants":{"dst":{"normalisation":{"name":"xm"},"augmentation":{"name":"xm"},"objective":{"name":"dst"},"train":{}}},"train":{"primed":false,"antialiased":false,"adversary":0.0,"steps":30000,"batch":4,"balance":"overall","optimiser":"adam","learning_rate":0.003,"weight_decay":0.0,"schedule":"cosine","validations":20,"averaging":0.0,"precision":"auto","backbone":"tf_efficientnet_b6.aa_in1k","weights":"imagenet","sensitivity":0.9,"device":"cuda"}}'
            variant:
              runtimeValue:
                constant: dst
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: train-dst dst seeds 0,1,2,3,4,5,6,7,8,9
      validate:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-validate
        dependentTasks:
        - identify
        - ingest
        inputs:
          artifacts:
            development:
              taskOutputArtifact:
                outputArtifactKey: development
                producerTask: ingest
            summary:
              taskOutputArtifact:
                outputArtifactKey: summary
                producerTask: ingest
            test:
              taskOutputArtifact:
                outputArtifactKey: test
                producerTask: ingest
          parameters:
            expect_code:
              taskOutputParameter:
                outputParameterKey: code
                producerTask: identify
            settings:
              runtimeValue:
                constant: '{"checks":{"max_set_aside":0.2},"repeats":{"seeds":10,"validation_share":0.2}}'
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 2592000s
          maxRetryCount: 3
          policy: POLICY_ALWAYS
        taskInfo:
          name: validate
  inputDefinitions:
    parameters:
      images:
        defaultValue: s3://bucket/images
        isOptional: true
        parameterType: STRING
      labels:
        defaultValue: s3://bucket/labels.csv
        isOptional: true
        parameterType: STRING
      repo:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      revision:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      promotion:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
      report:
        artifactType:
          schemaTitle: system.HTML
          schemaVersion: 0.0.1
      results:
        artifactType:
          schemaTitle: system.Metrics
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
---
platforms:
  kubernetes:
    deploymentSpec:
      executors:
        exec-crop:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
        exec-crop-2:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
        exec-evaluate:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-gallery:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
        exec-identify:
          imagePullPolicy: Always
          secretAsEnv:
          - keyToEnv:
            - envVar: ANYRAY_PSEUDONYM_KEY
              secretKey: ANYRAY_PSEUDONYM_KEY
            optional: false
            secretName: anyray-key
            secretNameParameter:
              runtimeValue:
                constant: anyray-key
          securityContext:
            runAsNonRoot: true
        exec-identify-2:
          imagePullPolicy: Always
          secretAsEnv:
          - keyToEnv:
            - envVar: ANYRAY_PSEUDONYM_KEY
              secretKey: ANYRAY_PSEUDONYM_KEY
            optional: false
            secretName: anyray-key
            secretNameParameter:
              runtimeValue:
                constant: anyray-key
          securityContext:
            runAsNonRoot: true
        exec-ingest:
          imagePullPolicy: Always
          secretAsEnv:
          - keyToEnv:
            - envVar: ANYRAY_PSEUDONYM_KEY
              secretKey: ANYRAY_PSEUDONYM_KEY
            optional: false
            secretName: anyray-key
            secretNameParameter:
              runtimeValue:
                constant: anyray-key
          securityContext:
            runAsNonRoot: true
        exec-preflight:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
        exec-preprocess:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
        exec-preprocess-2:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
        exec-preprocess-3:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
        exec-preprocess-4:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
        exec-preprocess-5:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
        exec-preprocess-6:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
        exec-preprocess-7:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
        exec-promote:
          imagePullPolicy: Always
          secretAsEnv:
          - keyToEnv:
            - envVar: MLFLOW_TRACKING_URI
              secretKey: MLFLOW_TRACKING_URI
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: false
            secretName: anyray-mlflow
            secretNameParameter:
              runtimeValue:
                constant: anyray-mlflow
          securityContext:
            runAsNonRoot: true
        exec-report:
          imagePullPolicy: Always
          secretAsEnv:
          - keyToEnv:
            - envVar: MLFLOW_TRACKING_URI
              secretKey: MLFLOW_TRACKING_URI
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: false
            secretName: anyray-mlflow
            secretNameParameter:
              runtimeValue:
                constant: anyray-mlflow
          securityContext:
            runAsNonRoot: true
        exec-resolve:
          imagePullPolicy: Always
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            optional: true
            secretName: anyray-data
            secretNameParameter:
              runtimeValue:
                constant: anyray-data
          - keyToEnv:
            - envVar: ANYRAY_GIT_USERNAME
              secretKey: ANYRAY_GIT_USERNAME
            - envVar: ANYRAY_GIT_TOKEN
              secretKey: ANYRAY_GIT_TOKEN
            optional: true
            secretName: anyray-git
            secretNameParameter:
              runtimeValue:
                constant: anyray-git
          securityContext:
            runAsNonRoot: true
        exec-snapshot:
          imagePullPolicy: Always
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            - envVar: AWS_DEFAULT_REGION
              secretKey: AWS_DEFAULT_REGION
            optional: true
            secretName: anyray-data
            secretNameParameter:
              runtimeValue:
                constant: anyray-data
          - keyToEnv:
            - envVar: ANYRAY_GIT_USERNAME
              secretKey: ANYRAY_GIT_USERNAME
            - envVar: ANYRAY_GIT_TOKEN
              secretKey: ANYRAY_GIT_TOKEN
            optional: true
            secretName: anyray-git
            secretNameParameter:
              runtimeValue:
                constant: anyray-git
          securityContext:
            runAsNonRoot: true
        exec-sweep:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-sweep-2:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-sweep-3:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-sweep-4:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-sweep-5:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-sweep-6:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-sweep-7:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-track:
          fieldPathAsEnv:
          - fieldPath: metadata.labels['pipeline/runid']
            name: ANYRAY_RUN_ID
          imagePullPolicy: Always
          secretAsEnv:
          - keyToEnv:
            - envVar: MLFLOW_TRACKING_URI
              secretKey: MLFLOW_TRACKING_URI
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: false
            secretName: anyray-mlflow
            secretNameParameter:
              runtimeValue:
                constant: anyray-mlflow
          securityContext:
            runAsNonRoot: true
        exec-train:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          pvcMount:
          - constant: anyray
            mountPath: /anyray
            pvcNameParameter:
              runtimeValue:
                constant: anyray
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-train-2:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          pvcMount:
          - constant: anyray
            mountPath: /anyray
            pvcNameParameter:
              runtimeValue:
                constant: anyray
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-train-3:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          pvcMount:
          - constant: anyray
            mountPath: /anyray
            pvcNameParameter:
              runtimeValue:
                constant: anyray
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-train-4:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          pvcMount:
          - constant: anyray
            mountPath: /anyray
            pvcNameParameter:
              runtimeValue:
                constant: anyray
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-train-5:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          pvcMount:
          - constant: anyray
            mountPath: /anyray
            pvcNameParameter:
              runtimeValue:
                constant: anyray
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-train-6:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          pvcMount:
          - constant: anyray
            mountPath: /anyray
            pvcNameParameter:
              runtimeValue:
                constant: anyray
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-train-dst:
          emptyDirMounts:
          - medium: Memory
            mountPath: /dev/shm
            sizeLimit: 2Gi
            volumeName: shm
          imagePullPolicy: Always
          pvcMount:
          - constant: anyray
            mountPath: /anyray
            pvcNameParameter:
              runtimeValue:
                constant: anyray
          securityContext:
            runAsNonRoot: true
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-validate:
          imagePullPolicy: Always
          securityContext:
            runAsNonRoot: true
