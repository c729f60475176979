kind: tfidf
title: The five words of highest tf-idf
