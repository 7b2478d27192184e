# Arabic, model-written. Its terms follow the handout behind arabic_example: خلية for a unit, محفز for a bias.
name: العربية
direction: rtl
