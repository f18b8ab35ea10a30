# What a study needs beside Kubeflow. docs/kubeflow.md has the steps, and an overlay for your own values.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [mlflow, study]
