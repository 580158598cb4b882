"""Self-play, training and quantising: the pipeline that makes the evaluation network."""
