# Clusters the varieties by the edit distances between their words.
# Written by Dendrolect, in UTF-8.
library(stringdist)

# A row for each variety, {{ "with its whole sentence" if is_whole else "and a column for each slot" }}. The words are as they were compared.
words <- rbind(
{% for name, cells in rows %}
  {{ name }} = c({{ cells }}){{ "" if loop.last else "," }}
{% endfor %}
)
Encoding(words) <- "UTF-8"
varieties <- rownames(words)

{% if is_whole %}
# The Levenshtein distance between every two sentences.
d <- stringdistmatrix(words[, 1], method = "lv")
{% elif has_alternatives %}
# A slash parts alternatives. Each is paired with its nearest in the other cell, and the mean counts.
between <- function(a, b) {
  edits <- stringdistmatrix(strsplit(a, "/")[[1]], strsplit(b, "/")[[1]], method = "lv")
  mean(c(apply(edits, 1, min), apply(edits, 2, min)))
}

# The distance between two varieties is the sum over the slots. Rounding keeps equal sums equal.
d <- 0
for (slot in 1:ncol(words)) {
  d <- d + as.dist(outer(words[, slot], words[, slot], Vectorize(between)))
}
d <- round(d * 1e6) / 1e6
{% else %}
# The distance between two varieties is the sum of the Levenshtein distances in each slot.
d <- 0
for (slot in 1:ncol(words)) {
  d <- d + stringdistmatrix(words[, slot], method = "lv")
}
{% endif %}
attr(d, "Labels") <- varieties

# Build the tree by {{ linkage.method }}, and cut it into {{ count }} cluster{{ "s" if count > 1 else "" }}.
tree <- hclust(d, method = "{{ linkage.r_name }}")
clusters <- cutree(tree, k = {{ count }})
if (any(clusters != c({{ expected }}))) stop("R's clusters differ from Dendrolect's.")
for (number in 1:{{ count }}) {
  cat(number, ": ", paste(varieties[clusters == number], collapse = ", "), "\n", sep = "")
}

plot(tree, hang = -1, xlab = "", sub = "")
