# MLflow has a namespace of its own, since whoever can start a pipeline can read the study's Secrets.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: anyray-mlflow
resources: [namespace.yaml, postgres.yaml, server.yaml, account.yaml, network.yaml]
configMapGenerator:
  - name: mlflow
    envs: [server.env]
  - name: mlflow-files
    files: [auth.ini, add_account.py]
