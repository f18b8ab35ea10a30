# A run's pods take no connections, and reach neither the internet nor a cloud's metadata address.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: anyray-pipeline
spec:
  podSelector:
    matchLabels: {pipelines.kubeflow.org/v2_component: "true"}
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: kube-system}
      ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
    # The Pipelines API, its metadata store and its artifact store.
    - to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: kubeflow}
    - to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: anyray-mlflow}
          podSelector:
            matchLabels: {app: mlflow}
      ports:
        - port: 5000
    # The Kubernetes API, S3 and git, on a private network. Narrow this to their addresses, or add public ones.
    - to:
        - ipBlock: {cidr: 10.0.0.0/8}
        - ipBlock: {cidr: 172.16.0.0/12}
        - ipBlock: {cidr: 192.168.0.0/16}
      ports:
        - port: 443
        - port: 6443
        - port: 9000
