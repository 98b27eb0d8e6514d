# What changes with every crawl of this root. Deleting this file only makes the next crawl slower.
version: 1
path: examples
last_crawl: 2026-12-31T03:56:30Z
stamps:
  711: {listing: "8a32daca0282bd5eee223508", reader: 7, setup: "60122d18f86c"}
  141925: {listing: "5512598a0252af45515da1e0", reader: 8, setup: "08c53938c047"}
  167957: {listing: "38a186f19d78af41ada4117a", reader: 8, setup: "49ac6b298bc4"}
  277830: {listing: bfc62c8adf185e553b880e6d, reader: 8, setup: "17a12eafc08e"}
  368246: {listing: ae3704ae0c0c1da2b9d95e08, reader: 8, setup: "6eb5a1e1ecc0"}
  408389: {listing: "74facc07b412603495075472", reader: 8, setup: "2e20fd13769c"}
  493042: {listing: a5e174cc0cde318c1a8d55d6, reader: 8, setup: "040e243f9293"}
  495717: {listing: "5ea3d1eaf7538431ecf7e9a4", reader: 8, setup: "08254fb0ed97"}
  508834: {listing: a7f9b3135da44646e0c144e7, reader: 8, setup: "114b1c548177"}
  588723: {listing: "7c07e335588da830a53088de", reader: 8, setup: ee78b49e94db}
  621997: {listing: ee1223055d2279c4b61a0999, reader: 8, setup: "1b2763f3b14f"}
  626785: {listing: dbe8496c605d50f70cdbb138, reader: 8, setup: "046cd2a7e339"}
  643690: {listing: "3e2e5ae145a2902a9c806589", reader: 7, setup: "5043487efa04"}
  683836: {listing: "8fb5af3a5eb87d7b61eda9a3", reader: 8, setup: "7f6bec297cc8"}
  737858: {listing: "343e69bda89501c2a2890dec", reader: 8, setup: aaf63e0501b0}
  738089: {listing: "01fe490744ab44078c2be3a2", reader: 8, setup: "33b24c441c33"}
  772952: {listing: fe86586c102fa0c9b8fe40e8, reader: 8, setup: ae16b8c22669}
  790967: {listing: "922ae76a445f5b1cec42a53e", reader: 7, setup: d096a6ecb903}
  802788: {listing: a897ce20fca72e1920337038, reader: 7, setup: e5b40856d3fc}
  867836: {listing: a317f09bfea6dc3873ae7821, reader: 7, setup: d9c0bf2063d9}
  932412: {listing: b9f99e2acfa4970690954eb5, reader: 8, setup: "3437d0841656"}
unclaimed:
  - {path: examples/language/logs, reason: logs, size: 628, files: 2}
  - {path: examples/vision/tfds/picture_primer/.config, reason: hidden folder, size: 32, files: 1}
links: ""
