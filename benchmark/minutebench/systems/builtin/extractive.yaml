kind: extractive
title: One utterance per segment, from the transcript alone
