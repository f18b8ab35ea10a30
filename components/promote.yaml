# PIPELINE DEFINITION
# Name: promote
# Description: Register the best candidate, and make it the champion if it passes every gate.
# Inputs:
#    development: system.Dataset
#    expect_code: str [Default: '']
#    models: system.Model
#    run: system.Artifact
#    salt: str [Default: '']
#    scores: system.Dataset
#    settings: str
#    sweeps: system.Dataset
#    test: system.Dataset
#    validation: system.Artifact
# Outputs:
#    out: system.Artifact
components:
  comp-promote:
    executorLabel: exec-promote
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
        run:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        scores:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        sweeps:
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
deploymentSpec:
  executors:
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
        - --models={{$.inputs.artifacts['models'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - promote
        image: anyray-cpu:latest
pipelineInfo:
  name: promote
root:
  dag:
    outputs:
      artifacts:
        out:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: promote
    tasks:
      promote:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-promote
        inputs:
          artifacts:
            development:
              componentInputArtifact: development
            models:
              componentInputArtifact: models
            run:
              componentInputArtifact: run
            scores:
              componentInputArtifact: scores
            sweeps:
              componentInputArtifact: sweeps
            test:
              componentInputArtifact: test
            validation:
              componentInputArtifact: validation
          parameters:
            expect_code:
              componentInputParameter: expect_code
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
        taskInfo:
          name: promote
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
      run:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
      scores:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
      sweeps:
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
