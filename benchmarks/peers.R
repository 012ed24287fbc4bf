# Prints the seconds that R takes: for the atlas's distances, for one draw of pvclust, and for ape's nj.
suppressMessages({library(stringdist); library(pvclust); library(ape)})
grid <- read.delim(commandArgs(TRUE)[1], row.names = 1, quote = "", colClasses = "character",
                   na.strings = NULL, strip.white = TRUE, encoding = "UTF-8")
seconds <- function(job) system.time(job)[["elapsed"]]

total <- 0
distances <- seconds(for (words in grid) total <- total + stringdistmatrix(words, method = "lv", nthread = 2))

joining <- median(replicate(7, seconds(nj(total))))

# The difference of two runs leaves out pvclust's set-up. Its default distance is the correlation.
set.seed(1)
numbers <- matrix(rnorm(ncol(grid) * nrow(grid)), ncol(grid))
run <- function(draws, ...) seconds(pvclust(numbers, "complete", nboot = draws, r = 1, quiet = TRUE, ...))
cat(distances, joining, (run(12) - run(2)) / 10, (run(12, method.dist = "euclidean") - run(2, method.dist = "euclidean")) / 10)
