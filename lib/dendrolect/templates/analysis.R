# Rebuilds the tree and prints the clusters, after checking them against Dendrolect's.
# Run it in its own folder: Rscript analysis.R
# Written by Dendrolect, in UTF-8.

{% if words %}
library(stringdist)

varieties <- c({{ varieties }})

# The words as they were compared, after the preset and the rules.
# {{ words.dot }} parts segments, {{ words.slash }} parts alternatives, and NA is not recorded.
{# Rscript parses a statement anew at each of its lines, so one long statement would take hours. #}
words <- list()
{% for name, cells in words["items"] %}
words[[{{ loop.index }}]] <- list(item = {{ name }}, cells = c({{ cells }}))
{% endfor %}

# Distances are added as whole numbers of ticks, so that rounding cannot decide a tie.
ticks <- {{ ticks }}
pieces <- function(texts, sign) strsplit(texts, sign, fixed = TRUE, useBytes = TRUE)

between_forms <- function(forms) {
  segments <- lapply(pieces(forms, "{{ words.dot }}"), function(form) form[nzchar(form)])
  alphabet <- unique(unlist(segments))
  coded <- vapply(segments, function(form) intToUtf8(match(form, alphabet)), "")
  edits <- stringdistmatrix(coded, coded, method = "{{ "lcs" if words.measure == "gabmap" else "lv" }}")
{% if words.measure == "ldn" %}
  round(edits / pmax(outer(lengths(segments), lengths(segments), pmax), 1) * ticks)
{% elif words.measure == "gabmap" %}
  round(edits / pmax(outer(lengths(segments), lengths(segments), "+"), 1) * ticks)
{% elif words.measure == "categorical" %}
  (edits > 0) * ticks
{% else %}
  edits * ticks
{% endif %}
}

# Each form takes its nearest form in the other cell; the distance is the mean of those.
between_cells <- function(cells) {
  alternatives <- pieces(cells, "{{ words.slash }}")
  forms <- unique(unlist(alternatives))
  d <- between_forms(forms)
  if (all(lengths(alternatives) == 1)) return(d)
  own <- lapply(alternatives, match, forms)
  nearest <- do.call(cbind, lapply(own, function(at) apply(d[, at, drop = FALSE], 1, min)))
  sums <- do.call(rbind, lapply(own, function(at) colSums(nearest[at, , drop = FALSE])))
  sizes <- outer(lengths(own), lengths(own), "+")
  (sums + t(sums) + sizes %/% 2) %/% sizes
}

whole <- rest <- shared <- 0
for (word in words) {
  cells <- unique(word$cells[!is.na(word$cells)])
  at <- match(word$cells, cells)
  d <- between_cells(cells)[at, at]
  shared <- shared + !is.na(d)
  d[is.na(d)] <- 0
  whole <- whole + d %/% ticks
  rest <- rest + d %% ticks
}
total <- whole + rest %/% ticks + rest %% ticks / ticks
{% if words.averaged %}
d <- as.dist(total / shared)
{% else %}
d <- as.dist(total * length(words) / shared)
{% endif %}
{% else %}
table <- read.csv(text = readLines("distances.csv", encoding = "UTF-8")[-1], header = FALSE,
                  colClasses = "character", na.strings = character(), encoding = "UTF-8")
# In the file, an apostrophe keeps spreadsheets from running a name as a formula.
varieties <- sub("^'('*[-=+@])", "\\1", table[[1]])
d <- as.dist(matrix(as.numeric(as.matrix(table[-1])), nrow(table)))
{% endif %}
attr(d, "Labels") <- varieties

{% if linkage == "divisive" %}
tree <- as.hclust(cluster::diana(d))
{% elif linkage == "nj" %}
# The tree is rooted {{ rooting }}, which has these varieties on one side.
one_side <- c({{ one_side }})
attr(d, "Labels") <- as.character(seq_along(varieties))
tree <- ape::read.tree(text = "(1,2);")
if (length(varieties) > 2) {
  # ape may take the wrong branch unless that side is a clade already, so the tree is first turned to the other.
  tree <- ape::root(ape::nj(d), as.character(setdiff(seq_along(varieties), one_side)[1]))
  tree <- ape::root(tree, as.character(one_side), resolve.root = TRUE)
}

# A fork's height is the mean distance between its two sides, raised where need be to that of a fork below it.
between <- as.matrix(d)
members <- as.list(as.integer(tree$tip.label))
heights <- numeric(length(varieties))
for (fork in unique(ape::reorder.phylo(tree, "postorder")$edge[, 1])) {
  sides <- tree$edge[tree$edge[, 1] == fork, 2]
  members[[fork]] <- unlist(members[sides])
  heights[fork] <- max(signif(mean(between[members[[sides[1]]], members[[sides[2]]]]), 12), heights[sides])
}
tree$tip.label <- varieties[as.integer(tree$tip.label)]
{% elif linkage == "centroid" %}
tree <- hclust(d^2, "centroid")
tree$height <- sqrt(tree$height)
{% else %}
tree <- hclust(d, "{{ r_name }}")
{% endif %}

# {{ rule }}
{% if linkage == "single" and not has_height %}
# R makes equal single-linkage merges in another order, so here they are made by hand: the first closest pair first.
left <- as.matrix(d)
diag(left) <- Inf
membership <- seq_along(varieties)
{% if by_hand %}
at_line <- membership
branches <- list()
{% endif %}
for (step in seq_len(length(varieties) - {{ 1 if by_hand else count }})) {
  pair <- sort(arrayInd(which.min(left), dim(left)))
  left[pair[1], ] <- left[, pair[1]] <- pmin(left[pair[1], ], left[pair[2], ])
  left[pair[1], pair[1]] <- left[pair[2], ] <- left[, pair[2]] <- Inf
  membership[membership == pair[2]] <- pair[1]
{% if by_hand %}
  branches[[step]] <- which(membership == pair[1])
  if (step == length(varieties) - {{ count }}) at_line <- membership
{% endif %}
}
{% elif linkage == "divisive" and not has_height %}
# diana keeps no order among splits of equal height, so here they are made by hand, by its rule.
# Of equally wide clusters, that with the first row is split first; of equal members, the first leaves first.
between <- as.matrix(d)
membership <- rep(1, length(varieties))
{% if by_hand %}
at_line <- membership
branches <- list()
{% endif %}
for (step in seq_len({{ "length(varieties)" if by_hand else count }} - 1)) {
  groups <- Filter(function(rows) length(rows) > 1, split(seq_along(varieties), match(membership, unique(membership))))
  rows <- groups[[which.max(vapply(groups, function(rows) max(between[rows, rows]), 0))]]
  own <- between[rows, rows]
  gone <- logical(length(rows))
  while (sum(!gone) > 1) {
    gain <- rowSums(own[, !gone, drop = FALSE]) / (sum(!gone) - 1) - rowSums(own[, gone, drop = FALSE]) / max(sum(gone), 1)
    gain[gone] <- -Inf
    if (any(gone) && max(gain) <= 1e-12 * max(own)) break
    gone[which(gain >= max(gain) - 1e-12 * max(own))[1]] <- TRUE
  }
  membership[rows[gone]] <- step + 1
{% if by_hand %}
  branches[[step]] <- rows
  if (step + 1 == {{ count }}) at_line <- membership
{% endif %}
}
{% elif linkage == "nj" %}
membership <- seq_along(varieties)
for (fork in order(heights, lengths(members), vapply(members, min, 0))[seq_len(2 * length(varieties) - {{ count }})]) {
  membership[members[[fork]]] <- min(members[[fork]])
}
{% else %}
membership <- cutree(tree, k = {{ count }})
{% endif %}
{% if by_hand %}

# The changes by hand. Each is made at the fork where two varieties meet, which are given by their rows.
{% if linkage in ("single", "divisive") %}
membership <- at_line
{% elif linkage == "nj" %}
branches <- members
{% else %}
branches <- list()
for (step in seq_len(nrow(tree$merge))) {
  branches[[step]] <- unlist(lapply(tree$merge[step, ], function(part) if (part < 0) -part else branches[[part]]))
}
{% endif %}
branches <- c(as.list(seq_along(varieties)), branches[order(lengths(branches))])
holding <- function(rows) Filter(function(branch) all(rows %in% branch), branches)
apart <- function(membership, parts) {
  for (rows in parts) {
    membership[rows] <- membership[rows] + max(membership)
    membership <- match(membership, unique(membership))
  }
  membership
}
by_hand <- function(membership, kind, a, b) {
  above <- holding(c(a, b))
  own_side <- tail(Filter(function(branch) !(b %in% branch), holding(a)), 1)
  if (kind != "split") membership[membership %in% membership[above[[1]]]] <- membership[a]
  switch(kind, join = membership, cluster = apart(membership, above), split = apart(membership, c(own_side, above)))
}
{% for kind, a, b in by_hand %}
membership <- by_hand(membership, "{{ kind }}", {{ a }}, {{ b }})
{% endfor %}
{% endif %}

membership <- match(membership, unique(membership))
in_dendrolect <- c({{ expected }})
if (!identical(as.numeric(membership), in_dendrolect)) stop("R's clusters differ from Dendrolect's.", call. = FALSE)

clusters <- split(varieties, membership)
writeLines(paste0(names(clusters), ": ", vapply(clusters, paste, "", collapse = ", ")), useBytes = TRUE)

if (interactive()) {
{% if linkage == "nj" %}
  plot(tree)
{% else %}
  plot(tree, hang = -1)
  abline(h = {{ height }}, lty = 2)
{% endif %}
}
