kind: fusion
reported: true
title: Fusion from the transcript, as reported speech
