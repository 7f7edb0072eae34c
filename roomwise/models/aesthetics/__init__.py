"""The dual-branch CNN-LSTM that learns a study's ratings from its videos, with gaze as privileged information."""
