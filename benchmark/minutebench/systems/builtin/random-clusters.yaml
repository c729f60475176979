kind: random-clusters
title: Random clusters, tf-idf
