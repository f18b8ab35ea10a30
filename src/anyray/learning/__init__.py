"""Networks, objectives, the training loop and the saved model."""
