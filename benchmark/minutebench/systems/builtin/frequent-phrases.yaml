kind: frequent-phrases
title: The training answers' commonest bigrams
