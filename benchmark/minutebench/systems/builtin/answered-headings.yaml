kind: answered-headings
title: Compound nouns that are announced and answered
