# What changes with every crawl of this root. Deleting this file only makes the next crawl slower.
version: 1
path: examples
last_crawl: 2026-12-31T05:21:44Z
stamps:
  711: {listing: "2ea9ca0b398d82271422be8e", reader: 8, setup: "60122d18f86c"}
  141925: {listing: f8b0375980b3cafcdb7b13e7, reader: 9, setup: "08c53938c047"}
  167957: {listing: ce7fc8aa7bf8fed13af15590, reader: 9, setup: "49ac6b298bc4"}
  277830: {listing: "15c66627951b83d7d97d01b5", reader: 9, setup: "17a12eafc08e"}
  368246: {listing: e90532073b90ef6a2bd12b22, reader: 9, setup: "6eb5a1e1ecc0"}
  408389: {listing: aaef60472927f4daf643952f, reader: 9, setup: "2e20fd13769c"}
  493042: {listing: a3b1a0c6cd40f38c404c6bbd, reader: 9, setup: "040e243f9293"}
  495717: {listing: a693939abd423715ab4333ed, reader: 9, setup: "08254fb0ed97"}
  508834: {listing: f536445671e2b18d4c23a95a, reader: 9, setup: "114b1c548177"}
  588723: {listing: a886a1a8340861b87e93c98a, reader: 9, setup: ee78b49e94db}
  621997: {listing: ba7614e130e2f3a2742af573, reader: 9, setup: "1b2763f3b14f"}
  626785: {listing: "1394792f44638756639ab09e", reader: 9, setup: "046cd2a7e339"}
  643690: {listing: "3e9d7697737c2c694f5da962", reader: 8, setup: "5043487efa04"}
  683836: {listing: "89f214bbc81de26b6aac914c", reader: 9, setup: "7f6bec297cc8"}
  737858: {listing: "8ec8b47adedecb70fc45a43d", reader: 9, setup: aaf63e0501b0}
  738089: {listing: "5f8a391c397fd523d81dffa4", reader: 9, setup: "33b24c441c33"}
  772952: {listing: d86aaa9bd4d99901eb358384, reader: 9, setup: ae16b8c22669}
  790967: {listing: "466c6bd3cf4067b81396b7af", reader: 8, setup: d096a6ecb903}
  802788: {listing: "6ce498c3e81ae5246ca48650", reader: 8, setup: e5b40856d3fc}
  867836: {listing: "90a8d110961f2b3e428feb02", reader: 8, setup: d9c0bf2063d9}
  932412: {listing: f42ad75fe53da7ee8d9f5bd4, reader: 9, setup: "3437d0841656"}
unclaimed:
  - {path: examples/language/logs, reason: logs, size: 628, files: 2}
  - {path: examples/vision/tfds/picture_primer/.config, reason: hidden folder, size: 32, files: 1}
links: ""
