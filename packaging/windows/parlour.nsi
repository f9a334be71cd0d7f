; Installs Parlour for one user, with no administrator. packaging/build-windows gives VERSION, FILES, ICON and OUTPUT.

Target amd64-unicode
Name "Parlour"
OutFile "${OUTPUT}"
Icon "${ICON}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\Parlour"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Parlour"

Page directory
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

Section
    SetOutPath $INSTDIR
    File "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Parlour.lnk" "$INSTDIR\parlour.exe"
    WriteRegStr HKCU "${ENTRY}" DisplayName "Parlour"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\parlour.exe"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

; The records and the word lists are in %APPDATA%\parlour, and stay.
Section Uninstall
    Delete "$SMPROGRAMS\Parlour.lnk"
    Delete "$INSTDIR\parlour.exe"
    Delete "$INSTDIR\parlour.com"
    Delete "$INSTDIR\NOTICES.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
