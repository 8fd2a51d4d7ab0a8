"""The cascade, the backbones, each method's sieves, and the pipeline that puts a story through them."""
