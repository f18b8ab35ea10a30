# Targets for Kubeflow. docs/kubeflow.md describes them.
BUILD ?= docker build
BUILD_FLAGS ?=
IMAGE_PREFIX ?=
TAG ?= latest

.PHONY: specs images image-cpu image-cuda test-images

specs: install ## Compile components/ and pipelines/ anew
	$(BIN)/python -m pipelines.generate

images: image-cpu image-cuda ## Build the CPU and the CUDA image

image-cpu image-cuda: image-%:
	$(BUILD) $(BUILD_FLAGS) -f docker/$*.Dockerfile -t $(IMAGE_PREFIX)anyray-$*:$(TAG) .

test-images: install ## Run the pipeline inside images that buildah holds, and compare it with DVC
	ANYRAY_TEST_IMAGES="$(IMAGE_PREFIX)anyray-cpu:$(TAG) $(IMAGE_PREFIX)anyray-cuda:$(TAG)" \
		$(BIN)/python -m pytest tests/ops/kubeflow/test_whole_run.py
