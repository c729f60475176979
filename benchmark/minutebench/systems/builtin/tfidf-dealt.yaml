kind: tfidf
dealt: true
title: Five words of high tf-idf per topic
