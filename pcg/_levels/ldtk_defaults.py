"""The fields that LDtk's schema or its editor requires, and that are the same in every project."""

from typing import Any


def _each(names: str, value: Any) -> dict[str, Any]:
    return dict.fromkeys(names.split(), value)


PROJECT = {
    "jsonVersion": "1.5.3",
    "appBuildId": 473702,  # of that release
    "identifierStyle": "Free",  # so that sprites keep their names' letter case
    "worldLayout": "Free",
    "imageExportMode": "None",
    "levelNamePattern": "Level_%idx",
    "bgColor": "#40465b",
    "backupLimit": 10,
    "exportLevelBg": True,
    **_each("minifyJson externalLevels exportTiled simplifiedExport backupOnSave", False),
    **_each("defaultPivotX defaultPivotY", 0),
    **_each("pngFilePattern backupRelPath tutorialDesc", None),
    **_each("toc worlds customCommands flags", ()),
}
TILESET = {
    **_each("spacing padding", 0),
    **_each("embedAtlas tagsSourceEnumUid cachedPixelData", None),
    **_each("tags enumTags savedSelections", ()),
}
LAYER_DEFINITION = {
    **_each("displayOpacity inactiveOpacity", 1),
    **_each("guideGridWid guideGridHei pxOffsetX pxOffsetY tilePivotX tilePivotY", 0),
    **_each("parallaxFactorX parallaxFactorY", 0),
    **_each("hideInList useAsyncRender", False),
    **_each("hideFieldsWhenInactive canSelectWhenInactive renderInWorldView parallaxScaling", True),
    **_each("doc uiColor autoSourceLayerDefUid autoTilesKilledByOtherLayerUid biomeFieldUid", None),
    **_each("requiredTags excludedTags uiFilterTags", ()),
    **_each("intGridValues intGridValuesGroups autoRuleGroups", ()),
}
ENTITY_DEFINITION = {
    "color": "#9575cd",
    "tileRenderMode": "FitInside",
    "limitScope": "PerLevel",
    "limitBehavior": "MoveLastOne",
    "tileOpacity": 1,
    **_each("fillOpacity maxCount pivotX pivotY", 0),
    **_each("resizableX resizableY keepAspectRatio exportToToc allowOutOfBounds", False),
    **_each("doc minWidth maxWidth minHeight maxHeight uiTileRect", None),
    **_each("tags nineSliceBorders", ()),
}
FIELD_DEFINITION = {
    "editorDisplayMode": "Hidden",
    "editorDisplayPos": "Above",
    "editorDisplayScale": 1,
    "editorLinkStyle": "StraightArrow",
    "allowedRefs": "OnlySame",
    "allowedRefTags": (),
    **_each("canBeNull editorShowInWorld editorCutLongValues", True),
    **_each("autoChainRef allowOutOfLevelRef", True),
    **_each("isArray editorAlwaysShow useForSmartColor exportToToc searchable", False),
    "symmetricalRef": False,
    **_each("doc min max regex acceptFileTypes defaultOverride textLanguageMode", None),
    **_each("arrayMinLength arrayMaxLength allowedRefsEntityUid tilesetUid", None),
    **_each("editorDisplayColor editorTextPrefix editorTextSuffix", None),
}
LEVEL = {
    "__smartColor": "#888b92",
    "__neighbours": (),
    "useAutoIdentifier": False,
    **_each("worldY worldDepth", 0),
    **_each("bgPivotX bgPivotY", 0.5),
    **_each("bgColor bgRelPath bgPos __bgPos externalRelPath", None),
}
LAYER = {
    "__opacity": 1,
    "overrideTilesetUid": None,
    **_each("pxOffsetX pxOffsetY __pxTotalOffsetX __pxTotalOffsetY seed", 0),
    **_each("optionalRules intGridCsv autoLayerTiles gridTiles entityInstances", ()),
}
