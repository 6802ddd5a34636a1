# Generated from gen/ruletest by `make generate`. DO NOT EDIT.
evaluation_interval: 2m0s
group_eval_order:
  - llmcanary.targets
  - llmcanary.trends
  - llmcanary.report
  - llmcanary.canary
rule_files:
  - rules.yaml
tests:
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x780
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="daily",model="m"}
        values: 0+0x14 1 0+0x703 1 0+0x59
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="nights",model="m"}
        values: 0+0x689 1 0+0x89
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="daily",model="m"}
        values: 0+120x780
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="nights",model="m"}
        values: 0+120x299 35970+0x389 82800+120x90
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="daily",model="m"}
        values: 30+0x780
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="nights",model="m"}
        values: 30+0x780
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="off",model="m"}
        values: 30+0x780
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="nights",model="m",reason="paused"}
        values: stale _x299 1+4x389 1560+0x90
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="off",model="m",reason="paused"}
        values: 1+4x780
      - series: llmcanary_probes_total{job="probes",instance="a",target="daily",model="m",outcome="no_tokens"}
        values: stale _x14 1+0x704 2+0x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="daily",model="m",outcome="success"}
        values: 1+4x14 60+4x704 2879+4x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="nights",model="m",outcome="no_tokens"}
        values: stale _x299 3+0x389 4+0x90
      - series: llmcanary_probes_total{job="probes",instance="a",target="nights",model="m",outcome="success"}
        values: 1+4x299 1197+0x390 1201+4x89
      - series: llmcanary_resting{job="probes",instance="a",target="nights",model="m",reason="paused"}
        values: stale _x299 1+0x389 0+0x90
      - series: llmcanary_resting{job="probes",instance="a",target="off",model="m",reason="paused"}
        values: 1+0x780
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="daily",model="m",slo="availability"}
        values: 0.99+0x780
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="daily",model="m",slo="goodput"}
        values: 0.99+0x780
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="daily",model="m",slo="ttft"}
        values: 0.99+0x780
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="nights",model="m",slo="availability"}
        values: 0.99+0x780
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="nights",model="m",slo="goodput"}
        values: 0.99+0x780
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="nights",model="m",slo="ttft"}
        values: 0.99+0x780
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="off",model="m",slo="availability"}
        values: 0.99+0x780
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="off",model="m",slo="goodput"}
        values: 0.99+0x780
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="off",model="m",slo="ttft"}
        values: 0.99+0x780
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="daily",model="m",slo="availability",result="bad"}
        values: 0+0x14 1+0x704 2+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="daily",model="m",slo="availability",result="good"}
        values: 1+4x14 60+4x704 2879+4x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="daily",model="m",slo="goodput",result="bad"}
        values: 0+0x14 1+0x704 2+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="daily",model="m",slo="goodput",result="good"}
        values: 1+4x14 60+4x704 2879+4x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="daily",model="m",slo="ttft",result="bad"}
        values: 0+0x14 1+0x704 2+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="daily",model="m",slo="ttft",result="good"}
        values: 1+4x14 60+4x704 2879+4x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="nights",model="m",slo="availability",result="bad"}
        values: 0+0x299 3+0x389 4+0x90
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="nights",model="m",slo="availability",result="good"}
        values: 1+4x299 1197+0x390 1201+4x89
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="nights",model="m",slo="goodput",result="bad"}
        values: 0+0x299 3+0x389 4+0x90
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="nights",model="m",slo="goodput",result="good"}
        values: 1+4x299 1197+0x390 1201+4x89
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="nights",model="m",slo="ttft",result="bad"}
        values: 0+0x299 3+0x389 4+0x90
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="nights",model="m",slo="ttft",result="good"}
        values: 1+4x299 1197+0x390 1201+4x89
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="off",model="m",slo="availability",result="bad"}
        values: 0+0x780
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="off",model="m",slo="availability",result="good"}
        values: 0+0x780
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="off",model="m",slo="goodput",result="bad"}
        values: 0+0x780
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="off",model="m",slo="goodput",result="good"}
        values: 0+0x780
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="off",model="m",slo="ttft",result="bad"}
        values: 0+0x780
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="off",model="m",slo="ttft",result="good"}
        values: 0+0x780
      - series: up{job="probes",instance="a"}
        values: 1+0x780
    interval: 2m0s
    name: one failure a day, and a pause window that daylight saving makes an hour longer
    promql_expr_test:
      - eval_time: 26h0m0s
        exp_samples: []
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
      - eval_time: 26h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(llmcanary:coverage:ratio30d{target="nights"} >= 0.99 <= 1)
      - eval_time: 26h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(llmcanary:coverage:ratio30d{target="off"} >= 0.99 <= 1)
      - eval_time: 26h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(llmcanary:slo_attainment:ratio30d{target="nights",slo="availability"} >= 0.996 <= 0.998)
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x300
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="0.5%",model="m"}
        values: 0+0x300
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="20%",model="m"}
        values: 0+0x64 3 1 0+0x2 3 0 1 1 0+0x9 2 1 0 0 1 0 0+1x2 0+0x5 2 0+0x11 1 0 0 1 0+0x6 1 0 1 0 0 1 0+0x10 1 0+0x2 2 0 0 1 0 1 0 0 1 0+0x2 1 0+0x2 1 0+0x4 1 0+0x7 1 0 2 0 0 3 0 2 0+0x3 1 0 0 1 0+0x15 1 1 0+0x10 1 1 0+0x4 1 0+0x4 1 0+0x4 1 0+0x60
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="3 of 4, seldom",model="m"}
        values: 0+0x62 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0+0x2 1 1 2+0x2 3 3 0
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="every 8th",model="m"}
        values: 0+0x59 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="0.5%",model="m"}
        values: 0+120x300
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="20%",model="m"}
        values: 0+120x300
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="3 of 4, seldom",model="m"}
        values: 0+0x2 300 300 600+0x2 900 900 1200+0x2 1500 1500 1800+0x2 2100 2100 2400+0x2 2700 2700 3000+0x2 3300 3300 3600+0x2 3900 3900 4200+0x2 4500 4500 4800+0x2 5100 5100 5400+0x2 5700 5700 6000+0x2 6300 6300 6600+0x2 6900 6900 7200+0x2 7500 7500 7800+0x2 8100 8100 8400+0x2 8700 8700 9000+0x2 9300 9300 9600+0x2 9900 9900 10200+0x2 10500 10500 10800+0x2 11100 11100 11400+0x2 11700 11700 12000+0x2 12300 12300 12600+0x2 12900 12900 13200+0x2 13500 13500 13800+0x2 14100 14100 14400+0x2 14700 14700 15000+0x2 15300 15300 15600+0x2 15900 15900 16200+0x2 16500 16500 16800+0x2 17100 17100 17400+0x2 17700 17700 18000+0x2 18300 18300 18600+0x2 18900 18900 19200+0x2 19500 19500 19800+0x2 20100 20100 20400+0x2 20700 20700 21000+0x2 21300 21300 21600+0x2 21900 21900 22200+0x2 22500 22500 22800+0x2 23100 23100 23400+0x2 23700 23700 24000+0x2 24300 24300 24600+0x2 24900 24900 25200+0x2 25500 25500 25800+0x2 26100 26100 26400+0x2 26700 26700 27000+0x2 27300 27300 27600+0x2 27900 27900 28200+0x2 28500 28500 28800+0x2 29100 29100 29400+0x2 29700 29700 30000+0x2 30300 30300 30600+0x2 30900 30900 31200+0x2 31500 31500 31800+0x2 32100 32100 32400+0x2 32700 32700 33000+0x2 33300 33300 33600+0x2 33900 33900 34200+0x2 34500 34500 34800+0x2 35100 35100 35400+0x2 35700 35700 36000
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="every 8th",model="m"}
        values: 0+120x300
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="0.5%",model="m"}
        values: 30+0x300
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="20%",model="m"}
        values: 30+0x300
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="3 of 4, seldom",model="m"}
        values: 300+0x300
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="every 8th",model="m"}
        values: 30+0x300
      - series: llmcanary_probes_total{job="probes",instance="a",target="0.5%",model="m",outcome="no_tokens"}
        values: stale _x7 1+0x78 2+0x20 3+0x7 4+0x40 5+0x34 6+0x108
      - series: llmcanary_probes_total{job="probes",instance="a",target="0.5%",model="m",outcome="success"}
        values: 1+4x7 32+4x78 347+4x20 430+4x7 461+4x40 624+4x34 763+4x108
      - series: llmcanary_probes_total{job="probes",instance="a",target="20%",model="m",outcome="no_tokens"}
        values: stale _x60 1 3 4 6 9 11 11+1x2 16 16 17 20 21+0x2 22 22+2x2 26 26+2x2 31 31 32+2x3 39 41+1x2 43+1x2 45 47 48+0x2 49 50+0x4 51 53 53 56+1x4 60+0x3 61 61 62 62 63 65 65 67 67 68+0x5 69+1x2 73 75+0x2 76 79 81 81 82 82+1x2 84 86 86 87 87 89 89 91 92 94 95 95 96 96+1x3 99+1x2 101+0x3 102 103 105+0x2 108 108 110 110 112+0x2 113 113+1x2 115 116 118 119 119 120+0x2 121 121 122+0x2 123 124 124 126+1x3 129 130 130 131 133+0x4 134 135 135+1x2 137+1x2 139+0x3 140+1x2 142+1x2 144 145+0x61
      - series: llmcanary_probes_total{job="probes",instance="a",target="20%",model="m",outcome="success"}
        values: 1+4x60 244 246 249 251 252 254 258+3x2 265 269 272 273 276+4x2 287 291+2x2 299 303+2x2 310 314 317+2x3 326 328+3x2 338+3x2 348 350 353+4x2 364 367+4x4 386 388 392 393+3x4 409+4x3 424 428 431 435 438 440 444 446 450 453+4x5 476+3x2 484 486+4x2 497 498 500 504 507 511+3x2 521 523 527 530 534 536 540 542 545 547 550 554 557 561+3x3 574+3x2 584+4x3 599 602 604+4x2 613 617 619 623 625+4x2 636 640+3x2 650 653 655 658 662 665+4x2 676 680 683+4x2 694 697 701 703+3x3 716 719 723 726 728+4x4 747 750 754+3x2 764+3x2 774+4x3 789+3x2 799+3x2 809 812+4x61
      - series: llmcanary_probes_total{job="probes",instance="a",target="3 of 4, seldom",model="m",outcome="no_tokens"}
        values: stale _x62 1 1 2+0x2 3+0x4 4 4 5+0x2 6+0x4 7 7 8+0x2 9+0x4 10 10 11+0x2 12+0x4 13 13 14+0x2 15+0x4 16 16 17+0x2 18+0x4 19 19 20+0x2 21+0x4 22 22 23+0x2 24+0x4 25 25 26+0x2 27+0x4 28 28 29+0x2 30+0x4 31 31 32+0x2 33+0x4 34 34 35+0x2 36+0x4 37 37 38+0x2 39+0x4 40 40 41+0x2 42+0x4 43 43 44+0x2 45+0x4 46 46 47+0x2 48+0x4 49 49 50+0x2 51+0x4 52 52 53+0x2 54+0x4 55 55 56+0x2 57+0x4 58 58 59+0x2 60+0x4 61 61 62+0x2 63+0x4 64 64 65+0x2 66+0x4 67 67 68+0x2 69+0x4 70 70 71+0x2 72+0x2
      - series: llmcanary_probes_total{job="probes",instance="a",target="3 of 4, seldom",model="m",outcome="success"}
        values: 1+0x2 2 2 3+0x2 4 4 5+0x2 6 6 7+0x2 8 8 9+0x2 10 10 11+0x2 12 12 13+0x2 14 14 15+0x2 16 16 17+0x2 18 18 19+0x2 20 20 21+0x2 22 22 23+0x2 24 24 25+0x9 26+0x9 27+0x9 28+0x9 29+0x9 30+0x9 31+0x9 32+0x9 33+0x9 34+0x9 35+0x9 36+0x9 37+0x9 38+0x9 39+0x9 40+0x9 41+0x9 42+0x9 43+0x9 44+0x9 45+0x9 46+0x9 47+0x9 48+0x9 49
      - series: llmcanary_probes_total{job="probes",instance="a",target="every 8th",model="m",outcome="no_tokens"}
        values: stale _x59 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 11 12 12 13 13 14 14 15 15 16 16 17 17 18 18 19 19 20 20 21 21 22 22 23 23 24 24 25 25 26 26 27 27 28 28 29 29 30 30 31 31 32 32 33 33 34 34 35 35 36 36 37 37 38 38 39 39 40 40 41 41 42 42 43 43 44 44 45 45 46 46 47 47 48 48 49 49 50 50 51 51 52 52 53 53 54 54 55 55 56 56 57 57 58 58 59 59 60 60 61 61 62 62 63 63 64 64 65 65 66 66 67 67 68 68 69 69 70 70 71 71 72 72 73 73 74 74 75 75 76 76 77 77 78 78 79 79 80 80 81 81 82 82 83 83 84 84 85 85 86 86 87 87 88 88 89 89 90 90 91 91 92 92 93 93 94 94 95 95 96 96 97 97 98 98 99 99 100 100 101 101 102 102 103 103 104 104 105 105 106 106 107 107 108 108 109 109 110 110 111 111 112 112 113 113 114 114 115 115 116 116 117 117 118 118 119 119 120 120 121
      - series: llmcanary_probes_total{job="probes",instance="a",target="every 8th",model="m",outcome="success"}
        values: 1+4x59 240 244 247 251 254 258 261 265 268 272 275 279 282 286 289 293 296 300 303 307 310 314 317 321 324 328 331 335 338 342 345 349 352 356 359 363 366 370 373 377 380 384 387 391 394 398 401 405 408 412 415 419 422 426 429 433 436 440 443 447 450 454 457 461 464 468 471 475 478 482 485 489 492 496 499 503 506 510 513 517 520 524 527 531 534 538 541 545 548 552 555 559 562 566 569 573 576 580 583 587 590 594 597 601 604 608 611 615 618 622 625 629 632 636 639 643 646 650 653 657 660 664 667 671 674 678 681 685 688 692 695 699 702 706 709 713 716 720 723 727 730 734 737 741 744 748 751 755 758 762 765 769 772 776 779 783 786 790 793 797 800 804 807 811 814 818 821 825 828 832 835 839 842 846 849 853 856 860 863 867 870 874 877 881 884 888 891 895 898 902 905 909 912 916 919 923 926 930 933 937 940 944 947 951 954 958 961 965 968 972 975 979 982 986 989 993 996 1000 1003 1007 1010 1014 1017 1021 1024 1028 1031 1035 1038 1042 1045 1049 1052 1056 1059 1063 1066 1070 1073 1077 1080
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="0.5%",model="m",slo="availability"}
        values: 0.99+0x300
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="0.5%",model="m",slo="goodput"}
        values: 0.99+0x300
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="0.5%",model="m",slo="ttft"}
        values: 0.99+0x300
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="20%",model="m",slo="availability"}
        values: 0.99+0x300
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="20%",model="m",slo="goodput"}
        values: 0.99+0x300
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="20%",model="m",slo="ttft"}
        values: 0.99+0x300
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="3 of 4, seldom",model="m",slo="availability"}
        values: 0.99+0x300
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="3 of 4, seldom",model="m",slo="goodput"}
        values: 0.99+0x300
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="3 of 4, seldom",model="m",slo="ttft"}
        values: 0.99+0x300
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="every 8th",model="m",slo="availability"}
        values: 0.99+0x300
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="every 8th",model="m",slo="goodput"}
        values: 0.99+0x300
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="every 8th",model="m",slo="ttft"}
        values: 0.99+0x300
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="0.5%",model="m",slo="availability",result="bad"}
        values: 0+0x7 1+0x78 2+0x20 3+0x7 4+0x40 5+0x34 6+0x108
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="0.5%",model="m",slo="availability",result="good"}
        values: 1+4x7 32+4x78 347+4x20 430+4x7 461+4x40 624+4x34 763+4x108
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="0.5%",model="m",slo="goodput",result="bad"}
        values: 0+0x7 1+0x78 2+0x20 3+0x7 4+0x40 5+0x34 6+0x108
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="0.5%",model="m",slo="goodput",result="good"}
        values: 1+4x7 32+4x78 347+4x20 430+4x7 461+4x40 624+4x34 763+4x108
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="0.5%",model="m",slo="ttft",result="bad"}
        values: 0+0x7 1+0x78 2+0x20 3+0x7 4+0x40 5+0x34 6+0x108
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="0.5%",model="m",slo="ttft",result="good"}
        values: 1+4x7 32+4x78 347+4x20 430+4x7 461+4x40 624+4x34 763+4x108
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="20%",model="m",slo="availability",result="bad"}
        values: 0+0x60 1 3 4 6 9 11 11+1x2 16 16 17 20 21+0x2 22 22+2x2 26 26+2x2 31 31 32+2x3 39 41+1x2 43+1x2 45 47 48+0x2 49 50+0x4 51 53 53 56+1x4 60+0x3 61 61 62 62 63 65 65 67 67 68+0x5 69+1x2 73 75+0x2 76 79 81 81 82 82+1x2 84 86 86 87 87 89 89 91 92 94 95 95 96 96+1x3 99+1x2 101+0x3 102 103 105+0x2 108 108 110 110 112+0x2 113 113+1x2 115 116 118 119 119 120+0x2 121 121 122+0x2 123 124 124 126+1x3 129 130 130 131 133+0x4 134 135 135+1x2 137+1x2 139+0x3 140+1x2 142+1x2 144 145+0x61
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="20%",model="m",slo="availability",result="good"}
        values: 1+4x60 244 246 249 251 252 254 258+3x2 265 269 272 273 276+4x2 287 291+2x2 299 303+2x2 310 314 317+2x3 326 328+3x2 338+3x2 348 350 353+4x2 364 367+4x4 386 388 392 393+3x4 409+4x3 424 428 431 435 438 440 444 446 450 453+4x5 476+3x2 484 486+4x2 497 498 500 504 507 511+3x2 521 523 527 530 534 536 540 542 545 547 550 554 557 561+3x3 574+3x2 584+4x3 599 602 604+4x2 613 617 619 623 625+4x2 636 640+3x2 650 653 655 658 662 665+4x2 676 680 683+4x2 694 697 701 703+3x3 716 719 723 726 728+4x4 747 750 754+3x2 764+3x2 774+4x3 789+3x2 799+3x2 809 812+4x61
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="20%",model="m",slo="goodput",result="bad"}
        values: 0+0x60 1 3 4 6 9 11 11+1x2 16 16 17 20 21+0x2 22 22+2x2 26 26+2x2 31 31 32+2x3 39 41+1x2 43+1x2 45 47 48+0x2 49 50+0x4 51 53 53 56+1x4 60+0x3 61 61 62 62 63 65 65 67 67 68+0x5 69+1x2 73 75+0x2 76 79 81 81 82 82+1x2 84 86 86 87 87 89 89 91 92 94 95 95 96 96+1x3 99+1x2 101+0x3 102 103 105+0x2 108 108 110 110 112+0x2 113 113+1x2 115 116 118 119 119 120+0x2 121 121 122+0x2 123 124 124 126+1x3 129 130 130 131 133+0x4 134 135 135+1x2 137+1x2 139+0x3 140+1x2 142+1x2 144 145+0x61
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="20%",model="m",slo="goodput",result="good"}
        values: 1+4x60 244 246 249 251 252 254 258+3x2 265 269 272 273 276+4x2 287 291+2x2 299 303+2x2 310 314 317+2x3 326 328+3x2 338+3x2 348 350 353+4x2 364 367+4x4 386 388 392 393+3x4 409+4x3 424 428 431 435 438 440 444 446 450 453+4x5 476+3x2 484 486+4x2 497 498 500 504 507 511+3x2 521 523 527 530 534 536 540 542 545 547 550 554 557 561+3x3 574+3x2 584+4x3 599 602 604+4x2 613 617 619 623 625+4x2 636 640+3x2 650 653 655 658 662 665+4x2 676 680 683+4x2 694 697 701 703+3x3 716 719 723 726 728+4x4 747 750 754+3x2 764+3x2 774+4x3 789+3x2 799+3x2 809 812+4x61
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="20%",model="m",slo="ttft",result="bad"}
        values: 0+0x60 1 3 4 6 9 11 11+1x2 16 16 17 20 21+0x2 22 22+2x2 26 26+2x2 31 31 32+2x3 39 41+1x2 43+1x2 45 47 48+0x2 49 50+0x4 51 53 53 56+1x4 60+0x3 61 61 62 62 63 65 65 67 67 68+0x5 69+1x2 73 75+0x2 76 79 81 81 82 82+1x2 84 86 86 87 87 89 89 91 92 94 95 95 96 96+1x3 99+1x2 101+0x3 102 103 105+0x2 108 108 110 110 112+0x2 113 113+1x2 115 116 118 119 119 120+0x2 121 121 122+0x2 123 124 124 126+1x3 129 130 130 131 133+0x4 134 135 135+1x2 137+1x2 139+0x3 140+1x2 142+1x2 144 145+0x61
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="20%",model="m",slo="ttft",result="good"}
        values: 1+4x60 244 246 249 251 252 254 258+3x2 265 269 272 273 276+4x2 287 291+2x2 299 303+2x2 310 314 317+2x3 326 328+3x2 338+3x2 348 350 353+4x2 364 367+4x4 386 388 392 393+3x4 409+4x3 424 428 431 435 438 440 444 446 450 453+4x5 476+3x2 484 486+4x2 497 498 500 504 507 511+3x2 521 523 527 530 534 536 540 542 545 547 550 554 557 561+3x3 574+3x2 584+4x3 599 602 604+4x2 613 617 619 623 625+4x2 636 640+3x2 650 653 655 658 662 665+4x2 676 680 683+4x2 694 697 701 703+3x3 716 719 723 726 728+4x4 747 750 754+3x2 764+3x2 774+4x3 789+3x2 799+3x2 809 812+4x61
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="3 of 4, seldom",model="m",slo="availability",result="bad"}
        values: 0+0x62 1 1 2+0x2 3+0x4 4 4 5+0x2 6+0x4 7 7 8+0x2 9+0x4 10 10 11+0x2 12+0x4 13 13 14+0x2 15+0x4 16 16 17+0x2 18+0x4 19 19 20+0x2 21+0x4 22 22 23+0x2 24+0x4 25 25 26+0x2 27+0x4 28 28 29+0x2 30+0x4 31 31 32+0x2 33+0x4 34 34 35+0x2 36+0x4 37 37 38+0x2 39+0x4 40 40 41+0x2 42+0x4 43 43 44+0x2 45+0x4 46 46 47+0x2 48+0x4 49 49 50+0x2 51+0x4 52 52 53+0x2 54+0x4 55 55 56+0x2 57+0x4 58 58 59+0x2 60+0x4 61 61 62+0x2 63+0x4 64 64 65+0x2 66+0x4 67 67 68+0x2 69+0x4 70 70 71+0x2 72+0x2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="3 of 4, seldom",model="m",slo="availability",result="good"}
        values: 1+0x2 2 2 3+0x2 4 4 5+0x2 6 6 7+0x2 8 8 9+0x2 10 10 11+0x2 12 12 13+0x2 14 14 15+0x2 16 16 17+0x2 18 18 19+0x2 20 20 21+0x2 22 22 23+0x2 24 24 25+0x9 26+0x9 27+0x9 28+0x9 29+0x9 30+0x9 31+0x9 32+0x9 33+0x9 34+0x9 35+0x9 36+0x9 37+0x9 38+0x9 39+0x9 40+0x9 41+0x9 42+0x9 43+0x9 44+0x9 45+0x9 46+0x9 47+0x9 48+0x9 49
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="3 of 4, seldom",model="m",slo="goodput",result="bad"}
        values: 0+0x62 1 1 2+0x2 3+0x4 4 4 5+0x2 6+0x4 7 7 8+0x2 9+0x4 10 10 11+0x2 12+0x4 13 13 14+0x2 15+0x4 16 16 17+0x2 18+0x4 19 19 20+0x2 21+0x4 22 22 23+0x2 24+0x4 25 25 26+0x2 27+0x4 28 28 29+0x2 30+0x4 31 31 32+0x2 33+0x4 34 34 35+0x2 36+0x4 37 37 38+0x2 39+0x4 40 40 41+0x2 42+0x4 43 43 44+0x2 45+0x4 46 46 47+0x2 48+0x4 49 49 50+0x2 51+0x4 52 52 53+0x2 54+0x4 55 55 56+0x2 57+0x4 58 58 59+0x2 60+0x4 61 61 62+0x2 63+0x4 64 64 65+0x2 66+0x4 67 67 68+0x2 69+0x4 70 70 71+0x2 72+0x2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="3 of 4, seldom",model="m",slo="goodput",result="good"}
        values: 1+0x2 2 2 3+0x2 4 4 5+0x2 6 6 7+0x2 8 8 9+0x2 10 10 11+0x2 12 12 13+0x2 14 14 15+0x2 16 16 17+0x2 18 18 19+0x2 20 20 21+0x2 22 22 23+0x2 24 24 25+0x9 26+0x9 27+0x9 28+0x9 29+0x9 30+0x9 31+0x9 32+0x9 33+0x9 34+0x9 35+0x9 36+0x9 37+0x9 38+0x9 39+0x9 40+0x9 41+0x9 42+0x9 43+0x9 44+0x9 45+0x9 46+0x9 47+0x9 48+0x9 49
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="3 of 4, seldom",model="m",slo="ttft",result="bad"}
        values: 0+0x62 1 1 2+0x2 3+0x4 4 4 5+0x2 6+0x4 7 7 8+0x2 9+0x4 10 10 11+0x2 12+0x4 13 13 14+0x2 15+0x4 16 16 17+0x2 18+0x4 19 19 20+0x2 21+0x4 22 22 23+0x2 24+0x4 25 25 26+0x2 27+0x4 28 28 29+0x2 30+0x4 31 31 32+0x2 33+0x4 34 34 35+0x2 36+0x4 37 37 38+0x2 39+0x4 40 40 41+0x2 42+0x4 43 43 44+0x2 45+0x4 46 46 47+0x2 48+0x4 49 49 50+0x2 51+0x4 52 52 53+0x2 54+0x4 55 55 56+0x2 57+0x4 58 58 59+0x2 60+0x4 61 61 62+0x2 63+0x4 64 64 65+0x2 66+0x4 67 67 68+0x2 69+0x4 70 70 71+0x2 72+0x2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="3 of 4, seldom",model="m",slo="ttft",result="good"}
        values: 1+0x2 2 2 3+0x2 4 4 5+0x2 6 6 7+0x2 8 8 9+0x2 10 10 11+0x2 12 12 13+0x2 14 14 15+0x2 16 16 17+0x2 18 18 19+0x2 20 20 21+0x2 22 22 23+0x2 24 24 25+0x9 26+0x9 27+0x9 28+0x9 29+0x9 30+0x9 31+0x9 32+0x9 33+0x9 34+0x9 35+0x9 36+0x9 37+0x9 38+0x9 39+0x9 40+0x9 41+0x9 42+0x9 43+0x9 44+0x9 45+0x9 46+0x9 47+0x9 48+0x9 49
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="every 8th",model="m",slo="availability",result="bad"}
        values: 0+0x59 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 11 12 12 13 13 14 14 15 15 16 16 17 17 18 18 19 19 20 20 21 21 22 22 23 23 24 24 25 25 26 26 27 27 28 28 29 29 30 30 31 31 32 32 33 33 34 34 35 35 36 36 37 37 38 38 39 39 40 40 41 41 42 42 43 43 44 44 45 45 46 46 47 47 48 48 49 49 50 50 51 51 52 52 53 53 54 54 55 55 56 56 57 57 58 58 59 59 60 60 61 61 62 62 63 63 64 64 65 65 66 66 67 67 68 68 69 69 70 70 71 71 72 72 73 73 74 74 75 75 76 76 77 77 78 78 79 79 80 80 81 81 82 82 83 83 84 84 85 85 86 86 87 87 88 88 89 89 90 90 91 91 92 92 93 93 94 94 95 95 96 96 97 97 98 98 99 99 100 100 101 101 102 102 103 103 104 104 105 105 106 106 107 107 108 108 109 109 110 110 111 111 112 112 113 113 114 114 115 115 116 116 117 117 118 118 119 119 120 120 121
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="every 8th",model="m",slo="availability",result="good"}
        values: 1+4x59 240 244 247 251 254 258 261 265 268 272 275 279 282 286 289 293 296 300 303 307 310 314 317 321 324 328 331 335 338 342 345 349 352 356 359 363 366 370 373 377 380 384 387 391 394 398 401 405 408 412 415 419 422 426 429 433 436 440 443 447 450 454 457 461 464 468 471 475 478 482 485 489 492 496 499 503 506 510 513 517 520 524 527 531 534 538 541 545 548 552 555 559 562 566 569 573 576 580 583 587 590 594 597 601 604 608 611 615 618 622 625 629 632 636 639 643 646 650 653 657 660 664 667 671 674 678 681 685 688 692 695 699 702 706 709 713 716 720 723 727 730 734 737 741 744 748 751 755 758 762 765 769 772 776 779 783 786 790 793 797 800 804 807 811 814 818 821 825 828 832 835 839 842 846 849 853 856 860 863 867 870 874 877 881 884 888 891 895 898 902 905 909 912 916 919 923 926 930 933 937 940 944 947 951 954 958 961 965 968 972 975 979 982 986 989 993 996 1000 1003 1007 1010 1014 1017 1021 1024 1028 1031 1035 1038 1042 1045 1049 1052 1056 1059 1063 1066 1070 1073 1077 1080
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="every 8th",model="m",slo="goodput",result="bad"}
        values: 0+0x59 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 11 12 12 13 13 14 14 15 15 16 16 17 17 18 18 19 19 20 20 21 21 22 22 23 23 24 24 25 25 26 26 27 27 28 28 29 29 30 30 31 31 32 32 33 33 34 34 35 35 36 36 37 37 38 38 39 39 40 40 41 41 42 42 43 43 44 44 45 45 46 46 47 47 48 48 49 49 50 50 51 51 52 52 53 53 54 54 55 55 56 56 57 57 58 58 59 59 60 60 61 61 62 62 63 63 64 64 65 65 66 66 67 67 68 68 69 69 70 70 71 71 72 72 73 73 74 74 75 75 76 76 77 77 78 78 79 79 80 80 81 81 82 82 83 83 84 84 85 85 86 86 87 87 88 88 89 89 90 90 91 91 92 92 93 93 94 94 95 95 96 96 97 97 98 98 99 99 100 100 101 101 102 102 103 103 104 104 105 105 106 106 107 107 108 108 109 109 110 110 111 111 112 112 113 113 114 114 115 115 116 116 117 117 118 118 119 119 120 120 121
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="every 8th",model="m",slo="goodput",result="good"}
        values: 1+4x59 240 244 247 251 254 258 261 265 268 272 275 279 282 286 289 293 296 300 303 307 310 314 317 321 324 328 331 335 338 342 345 349 352 356 359 363 366 370 373 377 380 384 387 391 394 398 401 405 408 412 415 419 422 426 429 433 436 440 443 447 450 454 457 461 464 468 471 475 478 482 485 489 492 496 499 503 506 510 513 517 520 524 527 531 534 538 541 545 548 552 555 559 562 566 569 573 576 580 583 587 590 594 597 601 604 608 611 615 618 622 625 629 632 636 639 643 646 650 653 657 660 664 667 671 674 678 681 685 688 692 695 699 702 706 709 713 716 720 723 727 730 734 737 741 744 748 751 755 758 762 765 769 772 776 779 783 786 790 793 797 800 804 807 811 814 818 821 825 828 832 835 839 842 846 849 853 856 860 863 867 870 874 877 881 884 888 891 895 898 902 905 909 912 916 919 923 926 930 933 937 940 944 947 951 954 958 961 965 968 972 975 979 982 986 989 993 996 1000 1003 1007 1010 1014 1017 1021 1024 1028 1031 1035 1038 1042 1045 1049 1052 1056 1059 1063 1066 1070 1073 1077 1080
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="every 8th",model="m",slo="ttft",result="bad"}
        values: 0+0x59 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 11 12 12 13 13 14 14 15 15 16 16 17 17 18 18 19 19 20 20 21 21 22 22 23 23 24 24 25 25 26 26 27 27 28 28 29 29 30 30 31 31 32 32 33 33 34 34 35 35 36 36 37 37 38 38 39 39 40 40 41 41 42 42 43 43 44 44 45 45 46 46 47 47 48 48 49 49 50 50 51 51 52 52 53 53 54 54 55 55 56 56 57 57 58 58 59 59 60 60 61 61 62 62 63 63 64 64 65 65 66 66 67 67 68 68 69 69 70 70 71 71 72 72 73 73 74 74 75 75 76 76 77 77 78 78 79 79 80 80 81 81 82 82 83 83 84 84 85 85 86 86 87 87 88 88 89 89 90 90 91 91 92 92 93 93 94 94 95 95 96 96 97 97 98 98 99 99 100 100 101 101 102 102 103 103 104 104 105 105 106 106 107 107 108 108 109 109 110 110 111 111 112 112 113 113 114 114 115 115 116 116 117 117 118 118 119 119 120 120 121
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="every 8th",model="m",slo="ttft",result="good"}
        values: 1+4x59 240 244 247 251 254 258 261 265 268 272 275 279 282 286 289 293 296 300 303 307 310 314 317 321 324 328 331 335 338 342 345 349 352 356 359 363 366 370 373 377 380 384 387 391 394 398 401 405 408 412 415 419 422 426 429 433 436 440 443 447 450 454 457 461 464 468 471 475 478 482 485 489 492 496 499 503 506 510 513 517 520 524 527 531 534 538 541 545 548 552 555 559 562 566 569 573 576 580 583 587 590 594 597 601 604 608 611 615 618 622 625 629 632 636 639 643 646 650 653 657 660 664 667 671 674 678 681 685 688 692 695 699 702 706 709 713 716 720 723 727 730 734 737 741 744 748 751 755 758 762 765 769 772 776 779 783 786 790 793 797 800 804 807 811 814 818 821 825 828 832 835 839 842 846 849 853 856 860 863 867 870 874 877 881 884 888 891 895 898 902 905 909 912 916 919 923 926 930 933 937 940 944 947 951 954 958 961 965 968 972 975 979 982 986 989 993 996 1000 1003 1007 1010 1014 1017 1021 1024 1028 1031 1035 1038 1042 1045 1049 1052 1056 1059 1063 1066 1070 1073 1077 1080
      - series: up{job="probes",instance="a"}
        values: 1+0x300
    interval: 2m0s
    name: a share of streams is token-less
    promql_expr_test:
      - eval_time: 10h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="20%",severity="critical",target="20%",alertstate="firing"})[10h2m0s:2m0s]) < 7200 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="20%",severity="critical",target="20%",alertstate="firing"})[10h2m0s:2m0s]) > 10800
      - eval_time: 10h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="20%",severity="critical",target="20%",alertstate="firing"})[10h2m0s:2m0s]) < 29280 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="20%",severity="critical",target="20%",alertstate="firing"})[10h2m0s:2m0s]) > 31080
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="20%",severity="critical",target="20%",alertstate="firing"})[10h2m0s:2m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="20%",severity="critical",target="20%",alertstate="firing"})[10h2m0s:2m0s]) == 120 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="20%",severity="critical",target="20%",alertstate="firing"})[10h2m0s:2m0s]) - 1))
      - eval_time: 10h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="every 8th",severity="critical",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) < 10800 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="every 8th",severity="critical",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) > 14400
      - eval_time: 10h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="every 8th",severity="critical",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) < 36000 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="every 8th",severity="critical",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) > 36000
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="every 8th",severity="critical",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="every 8th",severity="critical",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) == 120 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="every 8th",severity="critical",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) - 1))
      - eval_time: 10h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="3 of 4, seldom",severity="critical",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) < 14400 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="3 of 4, seldom",severity="critical",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) > 16200
      - eval_time: 10h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="3 of 4, seldom",severity="critical",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) < 36000 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="3 of 4, seldom",severity="critical",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) > 36000
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="3 of 4, seldom",severity="critical",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="3 of 4, seldom",severity="critical",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) == 120 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="3 of 4, seldom",severity="critical",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) - 1))
      - eval_time: 10h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="every 8th",severity="warning",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) < 12600 or min_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="every 8th",severity="warning",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) > 14400
      - eval_time: 10h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="every 8th",severity="warning",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) < 13680 or max_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="every 8th",severity="warning",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) > 14880
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="every 8th",severity="warning",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="every 8th",severity="warning",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) == 120 * (count_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="every 8th",severity="warning",target="every 8th",alertstate="firing"})[10h2m0s:2m0s]) - 1))
      - eval_time: 10h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="3 of 4, seldom",severity="warning",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) < 14400 or min_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="3 of 4, seldom",severity="warning",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) > 15600
      - eval_time: 10h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="3 of 4, seldom",severity="warning",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) < 14880 or max_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="3 of 4, seldom",severity="warning",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) > 16680
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="3 of 4, seldom",severity="warning",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="3 of 4, seldom",severity="warning",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) == 120 * (count_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="3 of 4, seldom",severity="warning",target="3 of 4, seldom",alertstate="firing"})[10h2m0s:2m0s]) - 1))
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="20%",severity="critical",target="20%"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="every 8th",severity="critical",target="every 8th"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="3 of 4, seldom",severity="critical",target="3 of 4, seldom"}'
            value: 1
          - labels: '{alertname="LLMErrorBudgetBurning",group="every 8th",severity="warning",target="every 8th"}'
            value: 1
          - labels: '{alertname="LLMErrorBudgetBurning",group="3 of 4, seldom",severity="warning",target="3 of 4, seldom"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMErrorBudgetBurning
        eval_time: 6h0m0s
        exp_alerts:
          - exp_annotations:
              description: 'Too seldom to page, but it spends the error budget 19 times too fast. Seen by: a'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmerrorbudgetburning
              summary: 'chat is failing: no_tokens'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x180
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 1+0x2 0+0x9 1 1 0+0x9 1+0x2 0+0x9 1 1 0+0x9 1+0x2 0+0x9 1 1 0+0x9 1+0x2 0+0x9 1 1 0+0x9 1+0x2 0+0x9 1 1 0+0x9 1+0x2 0+0x9 1 1 0+0x9 1+0x2 0+0x9 1 1 0+0x9 1+0x2 0+0x2
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x2 300 300 600+0x2 900 900 1200+0x2 1500 1500 1800+0x2 2100 2100 2400+0x2 2700 2700 3000+0x2 3300 3300 3600+0x2 3900 3900 4200+0x2 4500 4500 4800+0x2 5100 5100 5400+0x2 5700 5700 6000+0x2 6300 6300 6600+0x2 6900 6900 7200+0x2 7500 7500 7800+0x2 8100 8100 8400+0x2 8700 8700 9000+0x2 9300 9300 9600+0x2 9900 9900 10200+0x2 10500 10500 10800+0x2 11100 11100 11400+0x2 11700 11700 12000+0x2 12300 12300 12600+0x2 12900 12900 13200+0x2 13500 13500 13800+0x2 14100 14100 14400+0x2 14700 14700 15000+0x2 15300 15300 15600+0x2 15900 15900 16200+0x2 16500 16500 16800+0x2 17100 17100 17400+0x2 17700 17700 18000+0x2 18300 18300 18600+0x2 18900 18900 19200+0x2 19500 19500 19800+0x2 20100 20100 20400+0x2 20700 20700 21000+0x2 21300 21300 21600
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 300+0x180
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens"}
        values: 1+0x12 2+0x11 3+0x12 4+0x11 5+0x12 6+0x11 7+0x12 8+0x11 9+0x12 10+0x11 11+0x12 12+0x11 13+0x12 14+0x11 15+0x5
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: stale _x2 1 1 2+0x2 3 3 4+0x4 5+0x2 6 6 7+0x2 8+0x4 9 9 10+0x2 11 11 12+0x4 13+0x2 14 14 15+0x2 16+0x4 17 17 18+0x2 19 19 20+0x4 21+0x2 22 22 23+0x2 24+0x4 25 25 26+0x2 27 27 28+0x4 29+0x2 30 30 31+0x2 32+0x4 33 33 34+0x2 35 35 36+0x4 37+0x2 38 38 39+0x2 40+0x4 41 41 42+0x2 43 43 44+0x4 45+0x2 46 46 47+0x2 48+0x4 49 49 50+0x2 51 51 52+0x4 53+0x2 54 54 55+0x2 56+0x4 57 57 58
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x180
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x180
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x180
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 1+0x12 2+0x11 3+0x12 4+0x11 5+0x12 6+0x11 7+0x12 8+0x11 9+0x12 10+0x11 11+0x12 12+0x11 13+0x12 14+0x11 15+0x5
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 0+0x2 1 1 2+0x2 3 3 4+0x4 5+0x2 6 6 7+0x2 8+0x4 9 9 10+0x2 11 11 12+0x4 13+0x2 14 14 15+0x2 16+0x4 17 17 18+0x2 19 19 20+0x4 21+0x2 22 22 23+0x2 24+0x4 25 25 26+0x2 27 27 28+0x4 29+0x2 30 30 31+0x2 32+0x4 33 33 34+0x2 35 35 36+0x4 37+0x2 38 38 39+0x2 40+0x4 41 41 42+0x2 43 43 44+0x4 45+0x2 46 46 47+0x2 48+0x4 49 49 50+0x2 51 51 52+0x4 53+0x2 54 54 55+0x2 56+0x4 57 57 58
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 1+0x12 2+0x11 3+0x12 4+0x11 5+0x12 6+0x11 7+0x12 8+0x11 9+0x12 10+0x11 11+0x12 12+0x11 13+0x12 14+0x11 15+0x5
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 0+0x2 1 1 2+0x2 3 3 4+0x4 5+0x2 6 6 7+0x2 8+0x4 9 9 10+0x2 11 11 12+0x4 13+0x2 14 14 15+0x2 16+0x4 17 17 18+0x2 19 19 20+0x4 21+0x2 22 22 23+0x2 24+0x4 25 25 26+0x2 27 27 28+0x4 29+0x2 30 30 31+0x2 32+0x4 33 33 34+0x2 35 35 36+0x4 37+0x2 38 38 39+0x2 40+0x4 41 41 42+0x2 43 43 44+0x4 45+0x2 46 46 47+0x2 48+0x4 49 49 50+0x2 51 51 52+0x4 53+0x2 54 54 55+0x2 56+0x4 57 57 58
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 1+0x12 2+0x11 3+0x12 4+0x11 5+0x12 6+0x11 7+0x12 8+0x11 9+0x12 10+0x11 11+0x12 12+0x11 13+0x12 14+0x11 15+0x5
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 0+0x2 1 1 2+0x2 3 3 4+0x4 5+0x2 6 6 7+0x2 8+0x4 9 9 10+0x2 11 11 12+0x4 13+0x2 14 14 15+0x2 16+0x4 17 17 18+0x2 19 19 20+0x4 21+0x2 22 22 23+0x2 24+0x4 25 25 26+0x2 27 27 28+0x4 29+0x2 30 30 31+0x2 32+0x4 33 33 34+0x2 35 35 36+0x4 37+0x2 38 38 39+0x2 40+0x4 41 41 42+0x2 43 43 44+0x4 45+0x2 46 46 47+0x2 48+0x4 49 49 50+0x2 51 51 52+0x4 53+0x2 54 54 55+0x2 56+0x4 57 57 58
      - series: up{job="probes",instance="a"}
        values: 1+0x180
    interval: 2m0s
    name: failures too few to page
    promql_expr_test:
      - eval_time: 6h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="chat",severity="warning",target="chat",alertstate="firing"})[6h2m0s:2m0s]) < 16200 or min_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="chat",severity="warning",target="chat",alertstate="firing"})[6h2m0s:2m0s]) > 18900
      - eval_time: 6h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="chat",severity="warning",target="chat",alertstate="firing"})[6h2m0s:2m0s]) < 21600 or max_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="chat",severity="warning",target="chat",alertstate="firing"})[6h2m0s:2m0s]) > 21600
      - eval_time: 6h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="chat",severity="warning",target="chat",alertstate="firing"})[6h2m0s:2m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="chat",severity="warning",target="chat",alertstate="firing"})[6h2m0s:2m0s]) == 120 * (count_over_time(timestamp(ALERTS{alertname="LLMErrorBudgetBurning",group="chat",severity="warning",target="chat",alertstate="firing"})[6h2m0s:2m0s]) - 1))
      - eval_time: 6h0m0s
        exp_samples:
          - labels: '{alertname="LLMErrorBudgetBurning",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMTargetUnhealthy
        eval_time: 5h50m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by 1 of 2 probers: a. Suspect the path from there.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: no_tokens'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x240
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x240
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x29 1+0x29 2+0x29 3+0x29 4+0x4 stale _x24 1+0x29 2+0x29 0+0x30
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="chat",model="m"}
        values: 0+0x240
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x29 3600+0x29 7200+0x29 10800+0x29 14400+0x4 stale _x24 18000+0x29 21600+0x29 25200+0x29 28800
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="chat",model="m"}
        values: 0+0x29 3600+0x29 7200+0x29 10800+0x29 14400+0x29 18000+0x29 21600+0x29 25200+0x29 28800
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 3600+0x124 stale 3600+0x114
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="chat",model="m"}
        values: 3600+0x240
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens"}
        values: stale _x29 1+0x29 2+0x29 3+0x29 4+0x4 stale _x24 1+0x29 2+0x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+0x124 stale _x84 1+0x29 2
      - series: llmcanary_probes_total{job="probes",instance="b",target="chat",model="m",outcome="success"}
        values: 1+0x29 2+0x29 3+0x29 4+0x29 5+0x29 6+0x29 7+0x29 8+0x29 9
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x124 stale 0.99+0x114
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x124 stale 0.99+0x114
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x124 stale 0.99+0x114
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="availability"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="goodput"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="ttft"}
        values: 0.99+0x240
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x29 1+0x29 2+0x29 3+0x29 4+0x4 stale 0+0x23 1+0x29 2+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+0x124 stale 0+0x83 1+0x29 2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x29 1+0x29 2+0x29 3+0x29 4+0x4 stale 0+0x23 1+0x29 2+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+0x124 stale 0+0x83 1+0x29 2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x29 1+0x29 2+0x29 3+0x29 4+0x4 stale 0+0x23 1+0x29 2+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+0x124 stale 0+0x83 1+0x29 2
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x240
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="availability",result="good"}
        values: 1+0x29 2+0x29 3+0x29 4+0x29 5+0x29 6+0x29 7+0x29 8+0x29 9
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x240
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="goodput",result="good"}
        values: 1+0x29 2+0x29 3+0x29 4+0x29 5+0x29 6+0x29 7+0x29 8+0x29 9
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x240
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="ttft",result="good"}
        values: 1+0x29 2+0x29 3+0x29 4+0x29 5+0x29 6+0x29 7+0x29 8+0x29 9
      - series: up{job="probes",instance="a"}
        values: 1+0x240
      - series: up{job="probes",instance="b"}
        values: 1+0x240
    interval: 2m0s
    name: an hourly probe pages on the fourth failure, and holds across a restart
    promql_expr_test:
      - eval_time: 8h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[8h2m0s:2m0s]) < 14400 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[8h2m0s:2m0s]) > 14400
      - eval_time: 8h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[8h2m0s:2m0s]) < 25680 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[8h2m0s:2m0s]) > 26040
      - eval_time: 8h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[8h2m0s:2m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[8h2m0s:2m0s]) == 120 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[8h2m0s:2m0s]) - 1))
      - eval_time: 8h0m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x119 stale _x59 1+0x120
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="added",model="m"}
        values: stale _x179 0+0x120
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="budget",model="m"}
        values: 0+0x119 stale _x180
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 1 0+0x48 1 0+0x48 1 0+0x18 stale _x59 0+0x19 1 0+0x48 1 0+0x48 1
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="removed",model="m"}
        values: 0+0x114 stale _x185
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="talk",model="m"}
        values: 0+0x119 stale _x59 0+0x120
      - series: llmcanary_conversations_total{job="probes",instance="a",target="talk",model="m"}
        values: 1+4x119 stale _x59 1+4x120
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="added",model="m"}
        values: stale _x179 21600+120x120
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="budget",model="m"}
        values: 0+120x119 stale _x180
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+120x119 stale _x59 21600+120x120
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="removed",model="m"}
        values: 0+120x114 stale _x185
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="talk",model="m"}
        values: 0+120x119 stale _x59 21600+120x120
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="added",model="m"}
        values: stale _x179 30+0x120
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="budget",model="m"}
        values: 30+0x119 stale _x59 30+0x120
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x119 stale _x59 30+0x120
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="removed",model="m"}
        values: 30+0x114 stale _x185
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="talk",model="m"}
        values: 30+0x119 stale _x59 30+0x120
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="budget",model="m",reason="budget"}
        values: stale 3+3x118 stale _x180
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="budget",model="m",reason="paused"}
        values: stale _x179 1+4x120
      - series: llmcanary_probes_total{job="probes",instance="a",target="added",model="m",outcome="success"}
        values: stale _x179 1+4x120
      - series: llmcanary_probes_total{job="probes",instance="a",target="budget",model="m",outcome="success"}
        values: 1+1x119 stale _x180
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens"}
        values: 1+0x49 2+0x49 3+0x19 stale _x79 1+0x49 2+0x49 3
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: stale 4+4x48 199+4x49 398+4x19 stale _x59 1+4x19 80+4x49 279+4x49 478
      - series: llmcanary_probes_total{job="probes",instance="a",target="removed",model="m",outcome="success"}
        values: 1+4x114 stale _x185
      - series: llmcanary_probes_total{job="probes",instance="a",target="talk",model="m",outcome="success"}
        values: 3+12x119 stale _x59 3+12x120
      - series: llmcanary_resting{job="probes",instance="a",target="budget",model="m",reason="budget"}
        values: stale 0+0x118 stale _x180
      - series: llmcanary_resting{job="probes",instance="a",target="budget",model="m",reason="paused"}
        values: stale _x179 1+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="added",model="m",slo="availability"}
        values: stale _x179 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="added",model="m",slo="goodput"}
        values: stale _x179 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="added",model="m",slo="ttft"}
        values: stale _x179 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="budget",model="m",slo="availability"}
        values: 0.99+0x119 stale _x59 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="budget",model="m",slo="goodput"}
        values: 0.99+0x119 stale _x59 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="budget",model="m",slo="ttft"}
        values: 0.99+0x119 stale _x59 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x119 stale _x59 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x119 stale _x59 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x119 stale _x59 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="removed",model="m",slo="availability"}
        values: 0.99+0x114 stale _x185
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="removed",model="m",slo="goodput"}
        values: 0.99+0x114 stale _x185
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="removed",model="m",slo="ttft"}
        values: 0.99+0x114 stale _x185
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="talk",model="m",slo="availability"}
        values: 0.99+0x119 stale _x59 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="talk",model="m",slo="goodput"}
        values: 0.99+0x119 stale _x59 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="talk",model="m",slo="ttft"}
        values: 0.99+0x119 stale _x59 0.99+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="added",model="m",slo="availability",result="bad"}
        values: stale _x179 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="added",model="m",slo="availability",result="good"}
        values: stale _x179 1+4x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="added",model="m",slo="goodput",result="bad"}
        values: stale _x179 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="added",model="m",slo="goodput",result="good"}
        values: stale _x179 1+4x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="added",model="m",slo="ttft",result="bad"}
        values: stale _x179 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="added",model="m",slo="ttft",result="good"}
        values: stale _x179 1+4x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="budget",model="m",slo="availability",result="bad"}
        values: 0+0x119 stale _x59 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="budget",model="m",slo="availability",result="good"}
        values: 1+1x119 stale _x59 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="budget",model="m",slo="goodput",result="bad"}
        values: 0+0x119 stale _x59 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="budget",model="m",slo="goodput",result="good"}
        values: 1+1x119 stale _x59 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="budget",model="m",slo="ttft",result="bad"}
        values: 0+0x119 stale _x59 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="budget",model="m",slo="ttft",result="good"}
        values: 1+1x119 stale _x59 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 1+0x49 2+0x49 3+0x19 stale _x59 0+0x19 1+0x49 2+0x49 3
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 0+4x49 199+4x49 398+4x19 stale _x59 1+4x19 80+4x49 279+4x49 478
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 1+0x49 2+0x49 3+0x19 stale _x59 0+0x19 1+0x49 2+0x49 3
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 0+4x49 199+4x49 398+4x19 stale _x59 1+4x19 80+4x49 279+4x49 478
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 1+0x49 2+0x49 3+0x19 stale _x59 0+0x19 1+0x49 2+0x49 3
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 0+4x49 199+4x49 398+4x19 stale _x59 1+4x19 80+4x49 279+4x49 478
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="availability",result="bad"}
        values: 0+0x114 stale _x185
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="availability",result="good"}
        values: 1+4x114 stale _x185
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="goodput",result="bad"}
        values: 0+0x114 stale _x185
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="goodput",result="good"}
        values: 1+4x114 stale _x185
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="ttft",result="bad"}
        values: 0+0x114 stale _x185
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="ttft",result="good"}
        values: 1+4x114 stale _x185
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="talk",model="m",slo="availability",result="bad"}
        values: 0+0x119 stale _x59 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="talk",model="m",slo="availability",result="good"}
        values: 3+12x119 stale _x59 3+12x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="talk",model="m",slo="goodput",result="bad"}
        values: 0+0x119 stale _x59 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="talk",model="m",slo="goodput",result="good"}
        values: 3+12x119 stale _x59 3+12x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="talk",model="m",slo="ttft",result="bad"}
        values: 0+0x119 stale _x59 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="talk",model="m",slo="ttft",result="good"}
        values: 3+12x119 stale _x59 3+12x120
      - series: up{job="probes",instance="a"}
        values: 1+0x119 0+0x59 1+0x120
    interval: 2m0s
    name: the report shows the canary's downtime
    promql_expr_test:
      - eval_time: 10h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[10h2m0s:2m0s]) < 14760 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[10h2m0s:2m0s]) > 14760
      - eval_time: 10h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[10h2m0s:2m0s]) < 21480 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[10h2m0s:2m0s]) > 21480
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[10h2m0s:2m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[10h2m0s:2m0s]) == 120 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[10h2m0s:2m0s]) - 1))
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{alertname="LLMCanaryDown",job="probes",severity="critical"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(llmcanary:coverage:ratio30d{target="chat"} >= 0.77 <= 0.82)
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(llmcanary:coverage:ratio30d{target="talk"} >= 0.77 <= 0.82)
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(llmcanary:coverage:ratio30d{target="budget"} >= 0.77 <= 0.82)
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(llmcanary:coverage:ratio30d{target="removed"} >= 0.97 <= 1)
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(llmcanary:coverage:ratio30d{target="added"} >= 0.97 <= 1)
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(llmcanary:error_budget_left:ratio30d{target="talk",slo="goodput"} >= 1 <= 1)
      - eval_time: 10h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(llmcanary:error_budget_left:ratio30d{target="chat",slo="availability"} >= 0.4 <= 0.6)
