# Prints the seconds that R takes: for the atlas's distances, and for one draw of pvclust.
suppressMessages({library(stringdist); library(pvclust)})
grid <- read.delim(commandArgs(TRUE)[1], row.names = 1, quote = "", colClasses = "character",
                   na.strings = NULL, strip.white = TRUE, encoding = "UTF-8")
seconds <- function(job) system.time(job)[["elapsed"]]

total <- 0
distances <- seconds(for (words in grid) total <- total + stringdistmatrix(words, method = "lv", nthread = 2))

# Euclidean is quicker than pvclust's default distance. The difference of two runs leaves out its set-up.
set.seed(1)
numbers <- matrix(rnorm(ncol(grid) * nrow(grid)), ncol(grid))
draws <- function(n) seconds(pvclust(numbers, "complete", "euclidean", nboot = n, r = 1, quiet = TRUE))
cat(distances, (draws(12) - draws(2)) / 10)
