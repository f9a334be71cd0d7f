//! Registers as teachers paste them.

use parlour::internals::words::register::{Places, Register};

#[test]
fn a_register_gives_the_same_names_wherever_it_came_from() {
    let mut wrong = Vec::new();
    for text in [
        "Ann Lee\nBo O'Neil\nZoë Best",
        "Class 3B:\r\nName\r\n\r\n1. Ann Lee\r\n2) Bo O'Neil\r\n 03 Zoë Best \r\nTotal: 3",
        "• Ann Lee,\r- Bo O'Neil;\r* Zoë Best",
        "\"Ann Lee\"\n\"Bo O'Neil\"\n“Zoë Best”\n\n14/09/2026",
        "No.\tFirst name\tSurname\n1\tAnn\tLee\n2\tBo\tO'Neil\n3\tZoe\u{308}\tBest\n4\t\t",
        "Register\nSurname\tForename\tGender\tDOB\nLee\tAnn\tF\t01/03/2018\nO'Neil\tBo\tM\t02/04/2018\nBest\tZoë\tF\t3 May 2018\nTotal\t3",
        "\"Legal Surname\",\"Legal Forename\",Address,SEN\nLee,Ann,\"1 High St, Ely\",K\nO'Neil,Bo,\"Mill Lane\",\nBest,Zoë,,E",
        "Nr.;Name;Vorname;Klasse\n1;Lee;Ann;3a\n2;O'Neil;Bo;3a\n3;Best;Zoë;3a",
        "Details,,Marks\nName,Class,Spelling\nAnn Lee,3B,12\nBo O'Neil,3B,9\nZoë Best,3B,14",
        "Autumn term\nWho\t\tHome\t\nSurname\tForename\tStreet\tTown\nLee\tAnn\t\tEly\nO'Neil\tBo\t\tEly\nBest\tZoë\t\tEly",
        "Name\t\tMarks\nFirst\tLast\tSpelling\nAnn\tLee\t12\nBo\tO'Neil\t9\nZoë\tBest\t14",
        "Name;Marks;\n;Spelling;Sums\nAnn Lee;12;3\nBo O'Neil;9;4\nZoë Best;14;5",
        "Nom;Prénom\nLee;Ann\nO'Neil;Bo\nBest;Zoë",
        "Nombre,Apellidos\nAnn,Lee\nBo,O'Neil\nZoë,Best",
        "Ann\tLee\tF\t12 High Street\nBo\tO'Neil\tM\t3 Mill Lane\nZoë\tBest\tF\t9 The Green",
        "Ann Lee, 01/03/2018\nBo O'Neil, 02/04/2018\nZoë Best, 03/05/2018",
        "Ann Lee 01.03.2018\nBo O'Neil 02.04.2018\nZoë Best 03.05.2018",
        "Ann Lee <ann@example.org>; Bo O'Neil <bo@example.org>; \"Zoë Best\" <zoe@example.org>",
        "Ann Lee, Bo O'Neil, Zoë Best",
        "Hi Kim,\nHere is the list that you asked for.\n\nAnn Lee\nBo O'Neil\nZoë Best\n\n3 pupils\nThanks",
    ] {
        let register = Register::read(text).unwrap();
        if register.names() != ["Ann Lee", "Bo O'Neil", "Zoë Best"] || register.is_unclear {
            wrong.push(format!("{text:?} gave {:?}", register.names()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn what_tells_two_pupils_apart_stays() {
    for names in [
        ["3A Sam", "4A Sam"],
        ["Pupil 01", "Pupil 02"],
        ["Lee, Ann", "Best, Zoë"],
        ["Sam B.", "Sam K."],
        ["李明", "王芳"],
    ] {
        assert_eq!(Register::read(&names.join("\n")).unwrap().names(), names);
    }
}

#[test]
fn only_columns_that_could_each_be_the_name_are_asked_about() {
    let mut register = Register::read("Ann Lee\tJo Lee\nBo Kim\tMin Kim").unwrap();
    assert!(register.is_unclear);
    assert_eq!(register.names(), ["Ann Lee", "Bo Kim"]);
    register.places = Places::EachCell;
    assert_eq!(register.names().len(), 4);
    assert!(Register::read(&"Ann Lee\n".repeat(2001)).is_err());
}

#[test]
fn no_pupil_is_dropped_for_a_name_or_a_role_that_is_a_headings_word() {
    for (text, names) in [
        ("Ann\tChild\nBo\tKind\nCy\tLast", "Ann Child, Bo Kind, Cy Last"),
        ("Surname,Forename\nLee,Page\nChild,Merci\nSurname,Forename\nKind,Cy", "Page Lee, Merci Child, Cy Kind"),
        ("Name\tRole\nAnn Lee\tStudent\nBo Kim\tStudent", "Ann Lee, Bo Kim"),
        ("Ann Lee\tF\t\nBo Kim\tM\tStudent\nCy Best\tM\t", "Ann Lee, Bo Kim, Cy Best"),
        ("Name\nAnn Lee\tStudent\nBo Kim\tHelper\nCy Best\tStudent", "Ann Lee, Bo Kim, Cy Best"),
        ("Pupil\tAnn Lee\nPupil\tBo Kim\nPupil\tCy Best", "Ann Lee, Bo Kim, Cy Best"),
        ("Page Turner\nMerci Okafor\nBest Obi\nPage 1 of 1", "Page Turner, Merci Okafor, Best Obi"),
        ("Ann\nPage\nChild\nMerci\nBo\n\nMerci", "Ann, Page, Child, Merci, Bo"),
        ("Child\tDOB\nAnn\t1/3/2018\nBo\t2/3/2018\nCy\t3/3/2018", "Ann, Bo, Cy"),
    ] {
        assert_eq!(Register::read(text).unwrap().names().join(", "), names, "{text}");
    }
    let register = Register::read("Class 3B\nName\nAnn\nBo\nTotal: 2").unwrap();
    assert_eq!(register.left_out().collect::<Vec<_>>(), ["Class 3B", "Total: 2"]);
}
