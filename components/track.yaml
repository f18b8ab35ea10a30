# PIPELINE DEFINITION
# Name: track
# Description: Log the study to MLflow: a parent run, and a child for each variant and seed.
# Inputs:
#    expect_code: str [Default: '']
#    models: system.Model
#    results: system.Metrics
#    salt: str [Default: '']
#    scores: system.Dataset
#    settings: str
#    summary: system.Artifact
# Outputs:
#    out: system.Artifact
components:
  comp-track:
    executorLabel: exec-track
    inputDefinitions:
      artifacts:
        models:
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
deploymentSpec:
  executors:
    exec-track:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --summary={{$.inputs.artifacts['summary'].path}}
        - --results={{$.inputs.artifacts['results'].path}}
        - --scores={{$.inputs.artifacts['scores'].path}}
        - --models={{$.inputs.artifacts['models'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - track
        image: anyray-cpu:latest
pipelineInfo:
  name: track
root:
  dag:
    outputs:
      artifacts:
        out:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: track
    tasks:
      track:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-track
        inputs:
          artifacts:
            models:
              componentInputArtifact: models
            results:
              componentInputArtifact: results
            scores:
              componentInputArtifact: scores
            summary:
              componentInputArtifact: summary
          parameters:
            expect_code:
              componentInputParameter: expect_code
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
        taskInfo:
          name: track
  inputDefinitions:
    artifacts:
      models:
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
