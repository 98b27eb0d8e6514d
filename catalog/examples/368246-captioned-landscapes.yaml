# yaml-language-server: $schema=../_schema/descriptor.json
id: 368246
description: Drawn landscapes, each with a caption and a JSON record.
license: cc0-1.0
tags: [captions]

crawled:
  version: 1
  root: examples
  path: examples/vision/processed/captioned-landscapes
  kind: webdataset
  status: active
  samples: 17
  samples_basis: exact
  size: 143360
  files: 3
  first_seen: 2026-12-25T06:17:24Z
  registered: 2026-12-25T06:17:24Z
  modified: 2026-12-25T05:43:40Z
  fingerprint: "509e3d6aa291c8f6"
  content_hash: f7e7cad24b703315
  history:
    - {at: 2026-12-25T06:17:24Z, event: added, samples: 17, size: 143360}
  unit: sample
  fields:
    - {name: __key__, type: text, stats: {sampled: 17, measure: length, min: 6, max: 6}}
    - {name: jpg, type: image, stats: {sampled: 17, measure: width, min: 96, max: 96, top: [["96×96", 17]], distinct: 1}}
    - {name: json, type: struct, fields: [{name: colour, type: text}, {name: object, type: text}, {name: width, type: int}, {name: height, type: int}], stats: {sampled: 17}}
    - {name: txt, type: text, stats: {sampled: 17, measure: length, min: 19, max: 32, mean: 24.0588, histogram: [3, 3, 2, 5, 0, 0, 0, 0, 1, 3], span: [19, 32]}}
  tree: [shard-000000.tar, shard-000001.tar, shard-000002.tar]
  load:
    code: |-
      import webdataset as wds

      # Values are bytes. .decode() would also unpickle, so decode only the fields that you need.
      paths = [
          "examples/vision/processed/captioned-landscapes/shard-000000.tar",
          "examples/vision/processed/captioned-landscapes/shard-000001.tar",
          "examples/vision/processed/captioned-landscapes/shard-000002.tar",
      ]
      dataset = wds.WebDataset(paths, shardshuffle=False, empty_check=False)
    files: {includes: [shard-000000.tar, shard-000001.tar, shard-000002.tar], media_type: application/x-tar}
  sample_rows:
    - {__key__: "000000", jpg: {$type: image, format: jpeg, width: 96, height: 96, size: 1779, asset: "1.webp"}, json: {colour: violet, object: tree, width: 96, height: 96}, txt: A violet tree on a mild morning.}
    - {__key__: "000001", jpg: {$type: image, format: jpeg, width: 96, height: 96, size: 1842, asset: "2.webp"}, json: {colour: pink, object: house, width: 96, height: 96}, txt: A pink house at noon.}
    - {__key__: "000002", jpg: {$type: image, format: jpeg, width: 96, height: 96, size: 1433, asset: "3.webp"}, json: {colour: yellow, object: boat, width: 96, height: 96}, txt: A yellow boat at dawn.}
    - {__key__: "000003", jpg: {$type: image, format: jpeg, width: 96, height: 96, size: 1770, asset: "4.webp"}, json: {colour: yellow, object: kite, width: 96, height: 96}, txt: A yellow kite at sunset.}
    - {__key__: "000004", jpg: {$type: image, format: jpeg, width: 96, height: 96, size: 1662, asset: "5.webp"}, json: {colour: red, object: boat, width: 96, height: 96}, txt: A red boat at dawn.}
    - {__key__: "000005", jpg: {$type: image, format: jpeg, width: 96, height: 96, size: 1850, asset: "6.webp"}, json: {colour: teal, object: house, width: 96, height: 96}, txt: A teal house at noon.}
    - {__key__: "000006", jpg: {$type: image, format: jpeg, width: 96, height: 96, size: 1827, asset: "7.webp"}, json: {colour: white, object: house, width: 96, height: 96}, txt: A white house on a mild morning.}
    - {__key__: "000007", jpg: {$type: image, format: jpeg, width: 96, height: 96, size: 1826, asset: "8.webp"}, json: {colour: teal, object: house, width: 96, height: 96}, txt: A teal house on a mild morning.}
    - {__key__: "000008", jpg: {$type: image, format: jpeg, width: 96, height: 96, size: 1778, asset: "9.webp"}, json: {colour: blue, object: flower, width: 96, height: 96}, txt: A blue flower at noon.}
    - {__key__: "000009", jpg: {$type: image, format: jpeg, width: 96, height: 96, size: 1829, asset: "10.webp"}, json: {colour: teal, object: flower, width: 96, height: 96}, txt: A teal flower at sunset.}
  sampled_files:
    - {path: examples/vision/processed/captioned-landscapes/shard-000000.tar, digest: "51200-08562c02d891", is_archive: true}
    - {path: examples/vision/processed/captioned-landscapes/shard-000001.tar, digest: "51200-e36987bdf433", is_archive: true}
    - {path: examples/vision/processed/captioned-landscapes/shard-000002.tar, digest: "40960-57b6956d05f0", is_archive: true}
  profile:
    rows: 17
    words: 110
    languages: {en: 0.951, unknown: 0.049}
    basis: exact
    text_fields: [json.colour, txt]
    distinct_rows: 17
    looked_for:
      - {id: 493042, items: 20}
    fields: {__key__: {sampled: 17, measure: length, min: 6, max: 6, distinct: 17, profiled: true}, json: {sampled: 17, profiled: true}, json.colour: {sampled: 17, top: [[teal, 6], [yellow, 3], [pink, 2], [violet, 2], [blue, 1]], distinct: 8, profiled: true}, json.object: {sampled: 17, top: [[house, 5], [kite, 4], [boat, 3], [tree, 3], [flower, 2]], distinct: 5, profiled: true}, json.width: {sampled: 17, min: 96, max: 96, top: [[96, 17]], distinct: 1, profiled: true}, json.height: {sampled: 17, min: 96, max: 96, top: [[96, 17]], distinct: 1, profiled: true}, txt: {sampled: 17, measure: length, min: 19, max: 32, mean: 24.0588, histogram: [3, 3, 2, 5, 0, 0, 0, 0, 1, 3], span: [19, 32], distinct: 17, quantiles: [19, 21, 23, 24, 32], profiled: true}}
  checksum: "8624fb9d6c6b930b/webdataset/active/17/"
# end of crawled
