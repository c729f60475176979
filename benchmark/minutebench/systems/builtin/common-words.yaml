kind: common-words
title: The commonest words of past topics
