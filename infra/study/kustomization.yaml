# The namespace that the pipeline runs in.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: anyray
resources: [namespace.yaml, account.yaml, volume.yaml, network.yaml]
