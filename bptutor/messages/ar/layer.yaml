hidden: الطبقة المخفية
numbered: الطبقة المخفية {n}
output: طبقة الإخراج
