# Persian, model-written. It keeps to the usual terms: جملهٔ خطا for δ, گشتاور for momentum, تأیید for validation.
name: فارسی
direction: rtl
