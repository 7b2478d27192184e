quantity: الكمية
working: الحساب
result: الناتج
before: قبل
after: بعد
name: الاسم
title: العنوان
network: الشبكة
written: المكتوب
exact: القيمة الدقيقة
verdict: الحكم
because: السبب
student: الطالب
students: عدد الطلاب
score: الدرجة
wrong: الخاطئة
missed: الفارغة
first: أول غلطة
mistake: الغلطة
mostly: أكثر مواضعه
skill: المهارة
at_once: صحيح من أول محاولة
type: اكتب
effect: الغرض
loss: الخسارة
accuracy: الدقة
example: المثال
id: الرقم الجامعي
