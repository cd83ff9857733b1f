from django.urls import path

from webapp.corpora.views import adding, corpus, document, metadata, upload, variants

urlpatterns = [
    path("", corpus.home, name="index"),
    path("new/", adding.add, name="new"),
    path("sample/", adding.try_sample, name="sample"),
    path("variants/", variants.table, name="variants"),
    path("<int:pk>/", corpus.detail, name="detail"),
    path("<int:pk>/add/", adding.add, name="add"),
    path("<int:pk>/rename/", corpus.rename, name="rename"),
    path("<int:pk>/delete/", corpus.delete, name="delete"),
    path("<int:pk>/metadata/", metadata.choose, name="metadata"),
    path("<int:pk>/metadata/download/", metadata.download, name="metadata_download"),
    path("<int:pk>/metadata/<uuid:token>/", metadata.review, name="sheet"),
    path("<int:pk>/documents/<int:number>/", document.detail, name="document"),
    path("<int:pk>/documents/<int:number>/edit/", document.edit, name="document_edit"),
    path("<int:pk>/documents/remove/", document.remove, name="remove"),
    path("<int:pk>/documents/restore/", document.restore, name="restore"),
    path("uploads/<int:pk>/", upload.detail, name="upload"),
    path("uploads/<int:pk>/imported/", upload.imported, name="imported"),
    path("uploads/<int:pk>/originals/", upload.originals, name="originals"),
    path("uploads/<int:pk>/delete/", upload.delete, name="upload_delete"),
]
