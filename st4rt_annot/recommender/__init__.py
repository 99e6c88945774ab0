"""The concept recommender: what a semantic model lacks, judged by the models that were made before."""
