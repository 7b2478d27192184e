forward: الانتشار الأمامي
error: الخطأ
output_deltas: قيم دلتا في طبقة الإخراج
hidden_deltas: قيم دلتا في الخلايا المخفية
gradients: التدرجات
weights: تعديل الأوزان
biases: تعديل المحفزات
after: الانتشار الأمامي بالأوزان المعدلة
