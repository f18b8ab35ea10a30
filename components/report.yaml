# PIPELINE DEFINITION
# Name: report
# Description: Write the HTML report, and add it to the MLflow run.
# Inputs:
#    expect_code: str [Default: '']
#    models: system.Model
#    promotion: system.Artifact
#    results: system.Metrics
#    run: system.Artifact
#    salt: str [Default: '']
#    scores: system.Dataset
#    settings: str
#    summary: system.Artifact
#    validation: system.Artifact
# Outputs:
#    out: system.HTML
components:
  comp-report:
    executorLabel: exec-report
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
deploymentSpec:
  executors:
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
        - --models={{$.inputs.artifacts['models'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - report
        image: anyray-cpu:latest
pipelineInfo:
  name: report
root:
  dag:
    outputs:
      artifacts:
        out:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: report
    tasks:
      report:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-report
        inputs:
          artifacts:
            models:
              componentInputArtifact: models
            promotion:
              componentInputArtifact: promotion
            results:
              componentInputArtifact: results
            run:
              componentInputArtifact: run
            scores:
              componentInputArtifact: scores
            summary:
              componentInputArtifact: summary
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
          name: report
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
