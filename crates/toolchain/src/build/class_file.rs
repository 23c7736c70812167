//! What the referee needs of a compiled Java class. The format is chapter 4 of the Java Virtual Machine Specification.

/// A class file's major version is that of its Java plus this.
const VERSION_OFFSET: u16 = 44;
/// From this Java on, a `main` method needs no parameters.
const JAVA_WITH_PLAIN_MAIN: u16 = 25;
const PRIVATE: u16 = 0x0002;

pub const TAKES_ARGUMENTS: &str = "([Ljava/lang/String;)V";

/// The oldest Java that loads the class, such as 17.
pub fn java_version(class: &[u8]) -> Option<u16> {
    let mut reader = ClassReader(class.strip_prefix(b"\xCA\xFE\xBA\xBE")?);
    let _minor = reader.number()?;
    reader.number()?.checked_sub(VERSION_OFFSET)
}

/// Whether it declares a `main` method at which its own version of Java can start a program.
pub fn declares_main(class: &[u8]) -> bool {
    let takes_plain_main = java_version(class) >= Some(JAVA_WITH_PLAIN_MAIN);
    methods(class).unwrap_or_default().iter().any(|method| {
        let is_plain = takes_plain_main && method.descriptor == b"()V";
        method.name == b"main"
            && method.flags & PRIVATE == 0
            && (is_plain || method.descriptor == TAKES_ARGUMENTS.as_bytes())
    })
}

/// A field or a method.
struct ClassMember<'a> {
    flags: u16,
    name: &'a [u8],
    descriptor: &'a [u8],
}

fn methods(class: &[u8]) -> Option<Vec<ClassMember<'_>>> {
    let mut reader = ClassReader(class.get(8..)?);
    let texts = reader.constants()?;
    let _flags_name_and_superclass = reader.bytes(6)?;
    let interfaces = reader.number()?;
    reader.bytes(2 * usize::from(interfaces))?;
    let _fields = reader.members(&texts)?;
    reader.members(&texts)
}

/// The bytes that are not read yet.
struct ClassReader<'a>(&'a [u8]);

impl<'a> ClassReader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.bytes(2)?.try_into().ok()?))
    }

    /// The bytes of each constant, by its number. The first has the number 1.
    fn constants(&mut self) -> Option<Vec<&'a [u8]>> {
        let count = usize::from(self.number()?);
        let mut constants: Vec<&[u8]> = vec![&[]];
        while constants.len() < count {
            let tag = self.bytes(1)?[0];
            let length = match tag {
                1 => usize::from(self.number()?),
                7 | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                3 | 4 | 9..=12 | 17 | 18 => 4,
                5 | 6 => 8,
                _ => return None,
            };
            constants.push(self.bytes(length)?);
            // A long or a double takes two numbers.
            if matches!(tag, 5 | 6) {
                constants.push(&[]);
            }
        }
        Some(constants)
    }

    fn members(&mut self, constants: &[&'a [u8]]) -> Option<Vec<ClassMember<'a>>> {
        let mut members = Vec::new();
        for _ in 0..self.number()? {
            let flags = self.number()?;
            let name = constants.get(usize::from(self.number()?))?;
            let descriptor = constants.get(usize::from(self.number()?))?;
            members.push(ClassMember { flags, name, descriptor });
            for _attribute in 0..self.number()? {
                let _name = self.number()?;
                let length = u32::from_be_bytes(self.bytes(4)?.try_into().ok()?);
                self.bytes(length as usize)?;
            }
        }
        Some(members)
    }
}
