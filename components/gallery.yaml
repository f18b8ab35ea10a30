# PIPELINE DEFINITION
# Name: gallery
# Description: Show crops, normalisations and the worst errors. It holds patients' images.
# Inputs:
#    expect_code: str [Default: '']
#    models: system.Model
#    promotion: system.Artifact
#    salt: str [Default: '']
#    scores: system.Dataset
#    settings: str
#    test: system.Dataset
# Outputs:
#    out: system.Artifact
components:
  comp-gallery:
    executorLabel: exec-gallery
    inputDefinitions:
      artifacts:
        models:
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
deploymentSpec:
  executors:
    exec-gallery:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --test={{$.inputs.artifacts['test'].path}}
        - --scores={{$.inputs.artifacts['scores'].path}}
        - --promotion={{$.inputs.artifacts['promotion'].path}}
        - --models={{$.inputs.artifacts['models'].path}}
        - --out={{$.outputs.artifacts['out'].path}}/gallery.html
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - gallery
        image: anyray-cpu:latest
pipelineInfo:
  name: gallery
root:
  dag:
    outputs:
      artifacts:
        out:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: gallery
    tasks:
      gallery:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-gallery
        inputs:
          artifacts:
            models:
              componentInputArtifact: models
            promotion:
              componentInputArtifact: promotion
            scores:
              componentInputArtifact: scores
            test:
              componentInputArtifact: test
          parameters:
            expect_code:
              componentInputParameter: expect_code
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
        taskInfo:
          name: gallery
  inputDefinitions:
    artifacts:
      models:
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
