forward: انتشار به سمت جلو
error: خطا
output_deltas: جملهٔ خطای واحدهای خروجی
hidden_deltas: جملهٔ خطای واحدهای مخفی
gradients: گرادیان‌ها
weights: اصلاح وزن‌ها
biases: اصلاح بایاس‌ها
after: انتشار به سمت جلو با وزن‌های جدید
after_step: انتشار به سمت جلو پس از اصلاح
backward: انتشار به سمت عقب
tangents: مشتق‌گیری پیشرو
update: برداشتن یک گام
