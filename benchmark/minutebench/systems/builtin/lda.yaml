kind: lda
title: LDA on each day
