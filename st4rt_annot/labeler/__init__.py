"""The value labeler: what a column of values means, judged by the columns that were labelled before."""
