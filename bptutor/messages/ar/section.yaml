forward: الانتشار الأمامي
error: الخطأ
output_deltas: قيم دلتا في طبقة الإخراج
hidden_deltas: قيم دلتا في الخلايا المخفية
gradients: التدرجات
weights: تعديل الأوزان
biases: تعديل المحفزات
after: الانتشار الأمامي بالأوزان المعدلة
after_step: الانتشار الأمامي بعد التعديل
backward: الانتشار الخلفي
tangents: الاشتقاق الأمامي
update: خطوة التعديل
