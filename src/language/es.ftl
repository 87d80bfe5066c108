### Translated from en.ftl by a model.

## Every form

yes = Sí
no = No
words-for-yes = sí, si, s
words-for-no = no
allow = Permitir
let-your-agents-ask-you-questions = ¿Permites que tus agentes te hagan preguntas con ask-user-more?
you-are-asked-once = Solo se pregunta una vez. Los borradores se quedan en este equipo y el agente solo recibe lo que envíes.
place-removed = { $place } (eliminado)
also-typed-for-label = También escrito, para { $label }
was-not-attached = { $name } no se adjuntó. { $why }
a-file = Un archivo
rank-bounds-pick-them-in-order = Ordena { $bounds }: elígelas en orden, empezando por la primera.
rank-these-pick-them-in-order = Ordénalas: elígelas en orden, empezando por la primera.
pick-bounds = Elige { $bounds }.
required = Obligatoria.
number-of-total = { $number } de { $total }
no-match = sin resultados
count-options =
    { $count ->
        [one] { $count } opción
       *[other] { $count } opciones
    }
ordinal = { $count }.º
enter-sends = Enter envía
enter-goes-on = Enter sigue
enter-again-to-take-label = Enter otra vez para elegir { $label }.
enter-again-to-take-this-answer = Enter otra vez para aceptar esta respuesta.
enter-again-to-start-new-line = Enter otra vez para empezar una línea.
enter-again-to-go-on = Enter otra vez para seguir.
a-note = Una nota
your-own-answer = Tu propia respuesta
not-option = No es una opción
only-labels = Solo { $labels }
take-out-labels = Quitar { $labels }
untick-labels = Desmarcar { $labels }
rank-labels = Ordenar { $labels }
tick-labels = Marcar { $labels }
no-change = Sin cambios
picks-with-note = { $picks }, con la nota { $note }
only-a-note = Solo una nota: { $note }
your-own-answer-text = Tu propia respuesta: { $text }
quoted = «{ $text }»
shorten-this-one-to-send-it = Acorta este para enviarlo.
nothing-was-added = No se añadió nada.
two-readings = Lo que escribiste se puede leer de dos formas. Elige una.
names-no-option = No es una de las opciones. Elige una por su número o con las flechas, y tus palabras serán su nota.
matches-no-option = No es una de las opciones. Elige una o borra el texto.
no-such-option = No es una de las opciones.
no-such-line = El archivo mostrado no tiene esa línea.
that-does-not-apply-here = Eso no se aplica aquí.
question-takes-no-note = Esta pregunta no admite notas.
answer-one-row-first = Responde primero una fila. Las demás recibirán lo mismo.
no-row-is-left-to-fill = No queda ninguna fila por rellenar. Las que tienen nota o has borrado se dejan como están.
this-row-was-left = Esta fila se dejó como estaba, porque tiene una nota o la borraste.
more-answers-than-rows = Hay más respuestas que filas restantes.
words-undecided = Aún sin enviar: lo que escribiste en la lista no es una respuesta. Elige, úsalo como respuesta propia o bórralo.
question-unseen = Aún sin enviar: esta pregunta acaba de aparecer.
changed-in-another-window = No enviado: esto cambió en otra ventana. Envía de nuevo si es correcto.
image-refused-send-again = Aún no se envió nada. Envía de nuevo para seguir sin ella.
options-not-loaded-yet = Aún sin elegir: las opciones no se han cargado.
options-still-loading = Aún sin elegir: las opciones se están cargando.
nothing-taken-search-failed = Sin elegir: la búsqueda falló. Reinténtala o bórrala para dar tu propia respuesta.
more-options-to-look-through = Aún sin elegir: quedan más opciones por ver.
that-key-came-too-soon = Esa tecla llegó muy pronto y se ignoró.
enter-ignored-out-of-view = Enter se ignoró porque lo que elige no estaba a la vista.
note-on-label = Nota sobre { $label }
note = Nota
mark-default = (por defecto)
mark-no-answer = (sin respuesta)
mark-not-asked = (no preguntada)
row-has-no-answer = sin respuesta
note-with-text = Nota: { $note }
you-asked-for-explanation = Pediste una explicación
you-chose-to-reply-in-chat = Elegiste responder en el chat
timed-out = Tiempo agotado
not-shown = No mostrado
reason = Motivo
count-images =
    { $count ->
        [one] { $count } imagen
       *[other] { $count } imágenes
    }
unchanged = sin cambios
with-these-edits = con estos cambios
and-count-more = y { $count } más
you-cancelled-questions = Cancelaste: { $questions }
field-note = nota
field-note-on = nota sobre { $label }
an-option = una opción
a-row = una fila
line-number = la línea { $number }
typed-at-list = escrito en la lista
note-on-whole-round = Nota sobre toda la ronda
to-explain = Por explicar
offer-with-other-files = Ya empezaste estas preguntas, cuando un archivo que muestran era distinto
you-started-on-these-questions-before = Ya empezaste estas preguntas
earlier-image = Una imagen anterior
this-question-needs-answer = Esta pregunta necesita respuesta.
every-row-needs-answer =
    { $count ->
        [one] Cada fila necesita respuesta. Falta una.
       *[other] Cada fila necesita respuesta. Faltan { $count }.
    }
rank-bounds-you-have-count = Ordena { $bounds }. Tienes { $count }.
pick-bounds-you-have-count = Elige { $bounds }. Tienes { $count }.
images-too-large = Las imágenes de una ronda pueden sumar { $size } MiB.
only-png-jpeg-gif-and-webp = Solo se pueden adjuntar imágenes PNG, JPEG, GIF y WebP.
image-could-not-be-saved-error = No se pudo guardar la imagen: { $error }
draft-locked-elsewhere = No se puede guardar el borrador: otro formulario de esta ronda no responde.
draft-cannot-be-saved-error = No se puede guardar el borrador: { $error }
draft-folder-deleted = No se puede guardar el borrador: se borró su carpeta.
correction-cannot-be-recorded-error = No se puede registrar la corrección: { $error }
copy-of-file-unreadable = Ya no se puede leer la copia de este archivo.
count-files-added-removed = { $count } archivos, +{ $added } -{ $removed }
field-holds-at-most-size-mib = Un campo admite como máximo { $size } MiB de texto.
exactly-min = exactamente { $min }
min-to-max = de { $min } a { $max }
at-least-min = al menos { $min }
at-most-max = como máximo { $max }
can-be-read-as-one-or-other = Esto se puede leer de dos formas. Escribe { $one } o { $other }.
enter-bounds-characters = Escribe { $bounds } caracteres.
enter-number-bounds = Escribe un número, { $bounds }.
enter-number = Escribe un número.
enter-date-as-pattern = Escribe una fecha como { $pattern }.
enter-date-from = Escribe una fecha como { $pattern }, desde { $min }.
enter-date-until = Escribe una fecha como { $pattern }, hasta { $max }.
enter-date-within = Escribe una fecha como { $pattern }, { $bounds }.
this-has-count = Esto tiene { $count }.
this-is-out-of-range = Está fuera del intervalo.
this-is-not-number = Esto no es un número.
this-is-not-real-date = No es una fecha real en ese formato.
read-as-decimal = Leído como { $read }, con punto decimal. Para miles, escribe { $whole }.
read-as = Leído como { $read }.
about-question-number = Sobre la pregunta { $number }
image-label = Imagen:
file-new = nuevo
file-deleted = eliminado
file-was = antes { $from }
file-copied = copiado de { $from }
file-binary = binario
draft-not-saved-for-later = Las preguntas siguen en espera, pero no se pudo guardar tu borrador.
typed-and-not-sent = Esto se escribió y no se envió:
note-on-whole-round-or-its-images = La nota de toda la ronda, o sus imágenes

## How a form has ended

nothing-was-changed = No cambió nada
answers-that-you-sent-before-stand = Las respuestas que enviaste siguen valiendo y no se avisa al agente.
cancelled = Cancelado
no-agent-was-waiting-to-be-told = Ningún agente esperaba el aviso.
agent-is-told-of-no-choice = Se avisa al agente de que no elegiste nada.
time-limit-has-passed = Se acabó el tiempo
time-for-this-form-ran-out = Se agotó el tiempo de este formulario.
already-answered = Ya respondido
this-has-been-answered = Esto ya se respondió.
answered-elsewhere = Respondido en otro lugar
this-was-answered-elsewhere = Esto se respondió en otro lugar.
already-cancelled = Ya cancelado
this-has-been-cancelled = Esto ya se canceló.
cancelled-elsewhere = Cancelado en otro lugar
this-was-cancelled-elsewhere = Esto se canceló en otro lugar.
withdrawn-and-asked-again = Se ha vuelto a preguntar en pi.
withdrawn-by-rewind = La conversación ha retrocedido a antes de la pregunta.
withdrawn-by-abort = El agente ha dejado de esperar.
withdrawn-by-agent = El agente ya no necesita la respuesta.
withdrawn-by-program = El programa ha retirado sus preguntas.
the-reason = El motivo: { $reason }
still-waiting = Sigue en espera
questions-keep-waiting = Las preguntas siguen en espera, con lo que has escrito.
back-in-terminal = De vuelta en la terminal
form-is-back-in-terminal = El formulario volvió a la terminal, con tus respuestas.
left-for-later = Para más tarde
agent-goes-on-questions-wait = El agente continúa. Las preguntas siguen en espera, con lo que has escrito.
agent-has-stopped-waiting = El agente dejó de esperar
agent-has-stopped-waiting-sentence = El agente dejó de esperar.
sent-with-request-to-explain = Enviado, pidiendo una explicación
request-has-been-sent = Tu petición se ha enviado al agente.
go-on-in-chat = Sigue en el chat
answers-so-far-have-been-sent = Tus respuestas hasta ahora se han enviado y el agente espera tu mensaje.
sent = Enviado
answers-have-been-sent = Tus respuestas se han enviado al agente.
your-answers-are-on-their-way = Tus respuestas van camino del agente, como mensaje.
saved-for-agent = Guardado para el agente
delivered-with-next-prompt = El agente recibirá tus respuestas cuando vuelvas a escribirle.
delivered-on-resume = El agente recibirá tus respuestas cuando reanudes su conversación.
delivered-on-branch = El agente recibirá tus respuestas cuando vuelvas a la rama que preguntó.
tell-agent-that-you-have-answered = Dile al agente que has respondido y recogerá tus respuestas.
saved-but-not-received = Guardado, pero no recibido
saved-copy-into-chat = Tus respuestas están guardadas, pero el agente no las ha recibido. Cópialas en el chat.
corrected-since = Corregido después
you-have-corrected-these-answers = Has corregido estas respuestas y solo valen las últimas.
nothing-changed-nothing-told = No cambió nada, así que no se avisa al agente.
not-sent = No enviado
your-answers-could-not-be-saved = No se pudieron guardar ni entregar tus respuestas: { $why }. Cópialas en el chat.
delivered-to-host = Entregado a { $host }.
on-their-way-to-host = Tus respuestas van camino de { $host }.
abandoned-goes-as-message = El agente dejó de esperar. Lo que envíes le llegará como mensaje.
abandoned-is-saved = El agente dejó de esperar. Lo que envíes se guardará.
if-sent-goes-as-message = Aún puedes enviar. Tus respuestas le llegarán como mensaje.
if-sent-can-be-copied = Aún puedes enviar. Tus respuestas se guardarán y podrás copiarlas en el chat.
if-sent-is-saved = Aún puedes enviar. Tus respuestas se guardarán hasta que pueda recibirlas.
if-cancelled = Se avisa al agente de que no elegiste nada. De esta página solo recibe tu motivo.
correction-of-blank-form = Esto corrige un formulario que enviaste en blanco.
this-is-correction = Esto es una corrección. Habías enviado: { $said }
the-host = El programa
your-reply-is-saved = Tu respuesta está guardada.
host-still-shows-its-own-form = { $host } aún muestra su propio formulario. Ciérralo, porque el agente puede estar esperándolo.
questions-wait-for-you =
    { $count ->
        [one] { $count } pregunta te espera · /questions
       *[other] { $count } preguntas te esperan · /questions
    }

## The terminal

esc-goes-back-and-leaves-this-waiting = Esc vuelve y deja esto en espera. Ctrl+] abre la siguiente.
press-tab-to-start-answering = Pulsa Tab para empezar a responder.
closes-by-itself = Esto se cierra solo. `ask-user-more answer --last` vuelve a mostrar el texto.
press-enter-to-close = Pulsa Enter para cerrar.
copied-if-allowed = Copiado, si esta terminal deja a los programas usar el portapapeles.
nothing-to-undo-here = Aquí no hay nada que deshacer. Para cambiar una elección, elige de nuevo.
clipboards-image = La imagen del portapapeles
image-still-being-pasted = Aún no se envió nada: la imagen se está pegando.
clipboard-holds-no-image = El portapapeles no tiene una imagen. Para pegar texto, usa la tecla de tu terminal.
your-clipboard-cannot-be-reached-from-here = Desde aquí no se llega a tu portapapeles. Pega la ruta de una imagen de este equipo.
pasting-image-needs-program = Pegar una imagen requiere { $program }. Instálalo o suelta aquí el archivo.
clipboard-did-not-answer = El portapapeles no respondió. Reinténtalo o suelta aquí el archivo.
could-not-edit-with-editor-error = No se pudo editar con { $editor }: { $error }. El texto no cambió.
its-quotes-do-not-match = sus comillas no casan
months = enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre
month-of-year = { $month } de { $year }
weekdays = lu, ma, mi, ju, vi, sá, do
your-note = Tu nota
file-number-of-total = archivo { $number } de { $total }
type-to-search = Escribe para buscar
press-letter-beside-row = Pulsa la letra junto a una fila.
row-number-of-total = Fila { $number }/{ $total }
note-label = Nota:
on-this-row = sobre esta fila
count-more = { $count } más
no-action-matches = Ninguna acción coincide
no-do-not-load-them = No, no cargarlas
yes-load-them-from-origin = Sí, cargarlas de { $origin }
not-option-text = No es una opción: { $text }
in-parent = en { $parent }
on-this-option = sobre esta opción
invite-answer = Escribe tu respuesta
reason-label = Motivo:
give-reason = Indica un motivo
invite-what-to-explain = Todo, o escribe qué no está claro
add-note-on-whole-round = Añadir una nota a toda la ronda
retry-failure = Reintentar. { $failure }
loading = Cargando
load-more = Cargar más
keys = Teclas
to-answer = para responder:
review = Revisión
type-to-find-action = Escribe para buscar una acción
picked-label = elegida: { $label }
count-picked =
    { $count ->
        [one] { $count } elegida
       *[other] { $count } elegidas
    }
you-typed-text = Escribiste: { $text }
set-aside-text = Apartado: { $text }
pasting-image = Pegando la imagen.
count-images-attached-listed-on-review =
    { $count ->
        [one] { $count } imagen adjunta, visible en Revisión.
       *[other] { $count } imágenes adjuntas, visibles en Revisión.
    }
how-to-answer = Escribe el número de una fila o tus palabras, o usa las flechas. Enter sigue con lo que ves.
only-nearest-files-were-searched = Solo se buscó en los archivos más cercanos. Escribe una carpeta y / para mirar dentro.

## The page

use-recommendations = Usar recomendadas
ask-for-explanation = Pedir explicación
cancel = Cancelar
undo = Deshacer
no-agent-is-waiting = Ningún agente espera
answered-of-total-answered = { $answered }/{ $total } respondidas
count-by-default = { $count } por defecto
count-rows-blank =
    { $count ->
        [one] { $count } fila vacía
       *[other] { $count } filas vacías
    }
not-sent-connection-lost = No enviado: se perdió la conexión en ese momento. Revisa las respuestas y envía de nuevo.
cancel-without-answering = ¿Cancelar sin responder?
reason-optional = Motivo (opcional)
keep-answering = Seguir respondiendo
ask-what-to-explain = ¿Qué debe explicar el agente?
it-gets-your-answers-so-far = Recibe tus respuestas hasta ahora, explica y vuelve a preguntar lo que falte.
word-option-or-how-options-differ = Una palabra, una opción o en qué se diferencian
ask-agent = Preguntar al agente
close = Cerrar
hide = Ocultar
pick = Elegir
press-lines-number-to-add-note = Pulsa el número de una línea para anotarla
lines-of-name = Líneas de { $name }
remove = Quitar
type-to-filter = Escribe para filtrar
type-your-own-answer = Escribe tu propia respuesta
type-for-note = Escribe para anotar
typed-line = Lo que has escrito
this-can-be-read-two-ways = Esto se puede leer de dos formas.
which-do-you-mean = ¿Cuál quieres?
options-under-name = Opciones dentro de { $name }
recommended = Recomendada
add-note-on-name = Añadir una nota sobre { $name }
move-name-up = Subir { $name }
move-name-down = Bajar { $name }
drag-to-move = Arrastra para mover
select-all-or-none = Marcar todas o ninguna
rank-all-or-none = Ordenar todas o ninguna
clear = Borrar
filter = Filtrar
options-were-not-loaded = Las opciones no se cargaron
load-them-after-all = Cargarlas de todos modos
agent-chose-this-address = El agente eligió esta dirección. Aún no se ha enviado nada.
yes-load-them = Sí, cargarlas
show-more = Mostrar más
your-own-answer-label = Tu propia respuesta:
loading-dots = Cargando…
retry = Reintentar
unpick-label = Desmarcar { $label }
preview-name = Vista previa de { $name }
show-its-preview = Mostrar su vista previa
preview = Vista previa
asked-in-project = Preguntado en { $project }
asked-by-host-in-project = Pregunta de { $host } en { $project }
this-link-does-not-work = Este enlace no funciona
link-works-in-first-browser = Un enlace funciona en el primer navegador que lo abre, y solo hasta que se responden sus preguntas.
how-to-get-new-link = Si el agente sigue esperando, { $command } crea uno nuevo.
not-connected = Sin conexión
question-for-you = Una pregunta para ti
questions-for-you = Preguntas para ti
this-form-needs-javascript = Este formulario necesita JavaScript.
lead-in = Lo que escribió el agente antes de preguntar
anything-else = ¿Algo más?
note-on-all-of-this = Una nota sobre todo esto
attach-images = Adjuntar imágenes
or-paste-or-drop-screenshot = o pega o suelta una captura
agent-will-get = Lo que recibirá el agente
image-number = Imagen { $number }
remove-image-number = Quitar la imagen { $number }
see-that-draft = Ver ese borrador
restore-it = Restaurarlo
you-can-close-tab = Puedes cerrar la pestaña.
nothing-below-was-sent-from-this-page = Nada de lo siguiente se envió desde esta página
connection-to-agent-is-lost = Se perdió la conexión con el agente
page-keeps-trying = Esta página sigue intentándolo y mientras tanto Enviar no hace nada. No la recargues: si nada cambia, copia tus respuestas en el chat.
this-page-opened-while-you-were-typing = Esta página se abrió mientras escribías
nothing-has-been-answered = No se ha respondido nada. Haz clic en cualquier sitio o pulsa Tab para empezar.
typed-before-form-was-ready = Escrito antes de que el formulario estuviera listo:
these-changes-came-too-late = Estos cambios llegaron tarde y no se enviaron
your-answers = Tus respuestas
copy-answers = Copiar las respuestas
take = Usar
drop = Descartar
add-note = Añadir una nota
continue = Continuar
explain-this = Explicar esto
change-this-answer = Cambiar esta respuesta
compare-previews = Comparar vistas previas
calendar = Calendario
question-number = Pregunta { $number }
show-count-rows = Mostrar las { $count } filas
fill-rest-with = Rellenar el resto con
leave-it-blank = Dejarla vacía
leave-name-blank = Dejar { $name } sin respuesta
legend-recommended = recomendada
form-is-in-your-browser = El formulario está en tu navegador, con lo que llevas respondido.
no-browser-opened-why = No se abrió ningún navegador: { $why }. El formulario está en este enlace:
form-could-not-be-moved-why = No se pudo mover el formulario: { $why }.
there-is-none-here = aquí no hay ninguno
system-could-not-open-browser = el sistema no pudo abrir un navegador
browser-did-not-start = $BROWSER no arrancó: { $error }
it-names-no-command = no indica ningún comando

## In a host

no-answer-of-this-conversation-holds = Ninguna respuesta de esta conversación contiene esas palabras.
form-cannot-open-here = El formulario no se puede abrir aquí. Ejecuta esto en otra terminal: { $command }
question-waiting-summary = Pregunta en espera: { $summary }
your-reply = tu respuesta
to-answer-later = Para más tarde · /questions
withdrawn = Retirada
interrupted = Interrumpida
your-answers-go-to-agent = Tus respuestas irán al agente con tu próximo mensaje

## Menus, in pi's dialogs and a host's own form

question-place = Pregunta { $place }:
no-option-matches-text = Ninguna opción coincide: { $text }
these-match-text = Estas coinciden: { $text }
your-answer = Tu respuesta
number-or-own-words = Un número o tus palabras (vacío vuelve)
your-words = Tus palabras
next-step = Paso siguiente
type-answer = Escribir una respuesta…
gist-more-above = { $gist } (más arriba)
press-enter-on-empty-line = Pulsa Enter en una línea vacía para empezar. El texto de aquí vuelve al prompt.
leave-it-aside = Dejarlo aparte
take-it = Usarlo
drop-it = Descartarlo
note-on-which-option = ¿Una nota sobre qué opción?
which-row = ¿Qué fila?
cancel-form = Cancelar el formulario
none-of-your-answers-will-be-sent = No se enviará ninguna de tus respuestas.
i-meant-words = Quería decir: { $words }
your-note-on-label = Tu nota sobre { $label }
your-note-on-whole-form = Tu nota sobre todo el formulario
why-cancel-this-may-be-left-empty = ¿Por qué cancelas? Puede quedar vacío.
this-may-be-left-empty = Puede quedar vacío.
no-option-can-be-loaded = Sus opciones no se pueden cargar aquí: escribe la respuesta.
preview-of-label = Vista previa de { $label }:
to-ask-for-explanation-type-command = Para pedir una explicación, escribe { $command }.
use-as-your-own-answer = Usar como respuesta propia
more = Más
note-on-option = Nota sobre una opción
continue-with-this-answer = Continuar con esta respuesta
skip-this-question = Omitir esta pregunta
change-q-number = Cambiar Q{ $number }
note-on-q-number = Nota sobre Q{ $number }
note-on-whole-form = Nota sobre todo el formulario
note-on-a-question-menu = Nota sobre una pregunta…
change-an-answer-menu = Cambiar una respuesta…
cancel-menu = Cancelar…
text-is-not-in-list = { $text } no está en la lista.
note-on-this-row = Nota sobre esta fila
leave-this-row-blank = Dejar esta fila vacía
go-to-another-row = Ir a otra fila…
fill-rest-with-label = Rellenar el resto con { $label }
use-the-recommendations = Usar las recomendaciones
skip-table = Omitir la tabla
taken-as-reading = Entendido como: { $reading }

## Plain mode

press-enter-to-bring-it-back-here = Pulsa Enter para traerlo aquí.
name-lines-and-give-note = Indica las líneas y la nota, como en /line 42: ¿por qué? o /line db.ts:17-19 removed: consérvalas.
kept-as-note-on-place = Guardado como nota sobre { $place }.
several-files-have-that-line = Varios archivos tienen esa línea. Indica uno, como en /line { $path }:{ $from }: ¿por qué?
type-help-for-notes-and-other-commands = Escribe /help para ver notas y otros comandos.
type-help-for-commands = Escribe /help para ver los comandos.
that-line-only-brought-form-back = Esa línea solo trajo de vuelta el formulario. Escríbela otra vez para usarla.
not-a-command-try-own = Eso no es un comando. Escribe /help para verlos, o antepón /own para darlo como respuesta.
to-give-number-as-your-own = Para dar un número como respuesta propia, antepón /own.
type-1-to-send = Escribe 1 para enviar.
not-a-command = Eso no es un comando. Escribe /help para verlos.
how-to-cancel = Para cancelar, escribe /cancel o pulsa Ctrl+C otra vez. Con Enter sigues respondiendo.
may-be-empty-again-returns = Puede quedar vacío. /again vuelve.
type-restore-for-offer = { $offer }. Escribe /restore para recuperarlo, o /afresh.
type-restore-to-take-that-text = Escribe /restore para usar ese texto, o /afresh para descartarlo.
how-to-review = Escribe 1 para enviar, 2 para pedir una explicación, 3 para cancelar, o una nota. /change 1 abre Q1.
how-to-review-without-notes = Escribe 1 para enviar o 3 para cancelar. /change 1 abre la pregunta.
type-a-or-b = Escribe a o b.
type-load-to-agree = Escribe /load para aceptar. Si no, no se envía nada; escribe tu propia respuesta o /next.
loading-sentence = Cargando.
type-load-to-try-again = Escribe /load para reintentar.
mark-picked = (elegida)
has-preview = (con vista previa)
that-is-listed = Van { $listed }. Escribe /more para ver más, o /find y un texto.
what-long-answer = tu respuesta y luego una línea con solo un punto
what-answer = tu respuesta
what-number = un número
what-name = el nombre de una opción
what-numbers-in-order = los números en orden
what-names-in-order = los nombres de las opciones en orden, separados por comas
what-all-numbers = los números de todas las que quieras
what-numbers = los números
what-names = los nombres de las opciones, separados por comas
type-what-or-your-own-answer = Escribe { $what }, o tu propia respuesta.
type-what = Escribe { $what }.
type-what-or-own-command = Escribe { $what }, o /own y tu propia respuesta.
find-alone-lists-them-all = /find a secas las lista todas.
so-far-text = Hasta ahora: { $text }
enter-keeps-what-is-picked = Enter conserva lo elegido.
enter-keeps-text = Enter conserva: { $text }
put-note-after-command = Pon la nota detrás, como en /note muy lento.
kept-as-note = Guardado como nota.
cleared = Borrado.
taken-back = Deshecho.
there-is-nothing-to-take-back = No hay nada que deshacer.
name-question-by-its-number = Indica una pregunta por su número, como en /change 2.
kept-as-note-on-that-option = Guardado como nota sobre esa opción.
name-option-and-give-note = Indica una opción y la nota, como en /on 2: muy lento.
that-option-has-no-preview = Esa opción no tiene vista previa.
name-option-as-in-show-2 = Indica una opción, como en /show 2.
count-picked-enter-goes-on =
    { $count ->
        [one] { $count } elegida. Enter sigue.
       *[other] { $count } elegidas. Enter sigue.
    }
answer-one-row-at-time = Responde fila a fila, o varias en una línea. /row las lista y /all repite tu última respuesta en el resto.
recommend-fills-in-recommendations = /recommend rellena las recomendaciones.
type-show-to-read-its-preview = Escribe /show para leer su vista previa.
type-show-to-read-file = Escribe /show para leer { $file }.
type-what-and-note-if-you-like = Escribe { $what } y, si quieres, una nota. Enter la deja en: { $answer }
name-row-by-its-number = Indica una fila por su número, de 1 a { $count }.
this-row-has-no-preview = Esta fila no tiene vista previa.
cleared-this-row = Fila borrada.

## A host's own form

send = Enviar
go-on-to-next-part = Pasar a la parte siguiente
send-or-follow-up = Enviar, o seguir si hay más preguntas
ask-for-explanation-first = Pedir antes una explicación
cancel-with-my-note-as-reason = Cancelar, con mi nota como motivo
add-notes-on-single-rows = Añadir antes notas a filas u opciones
add-notes-on-single-options-first = Añadir antes notas a opciones
reply-in-chat = Responder en el chat
answer-later = Responder más tarde
next-action = ¿Y ahora?
fill-them-in-for-me-to-check = Rellenarlas para que las revise
start-afresh = Empezar de cero
earlier-answers = Respuestas previas
note-on-all-questions = Nota sobre todas las preguntas
agent-has-count-questions = El agente tiene { $count } preguntas.
please-correct-question-problem = Corrige «{ $question }»: { $problem }
part-number-of-up-to-most = Parte { $number } de hasta { $most }
part-number-of-most = Parte { $number } de { $most }
my-own-answer-next-field = Mi propia respuesta (campo siguiente)
no-answer-yet = Aún sin respuesta
skip = Omitir
option-number-of-total = (opción { $number } de { $total })
own-answer = Respuesta propia
note-or-own-answer = Nota o respuesta propia
on-question = Sobre: { $question }
own-answer-is-due = Escribe tu respuesta en su campo o elige una opción.
pick-one = Elige una.
pick-options-or-skip-not-both = Elige opciones u Omitir, no ambos.
answer-each-option-with-yes-or-no = Responde a cada opción con sí o no.
ordinal-place = { $ordinal } puesto
no-answer = Sin respuesta
option-can-have-only-one-place = Una opción solo puede tener un puesto.
see-the-file = Mira el archivo { $file }.
its-options-cannot-be-loaded-here = Sus opciones no se pueden cargar aquí: escribe la respuesta.
for-example-placeholder = Por ejemplo: { $placeholder }
answer = Respuesta
something-else = Otra cosa: respuesta propia, nota o pregunta
left-empty-it-keeps-text = Si lo dejas vacío, conserva «{ $text }». Escribe { $sign } para borrarlo.
this-form-may-hide-some-text = Este formulario puede ocultar texto. Para verlo todo: { $command }
mark-recommended = (recomendada)

## Remote options

server-did-not-answer = El servidor no respondió en { $seconds } segundos.
server-answered-status-reason = El servidor respondió { $status }{ $reason }.
server-redirected-elsewhere = El servidor redirigió a otro origen, que no has aceptado.
server-redirected-too-many-times = El servidor redirigió demasiadas veces.
reply-is-larger-than-size-mib = La respuesta supera los { $size } MiB.
reply-is-not-valid-json = La respuesta no es JSON válido.
reply-has-no-list-at = La respuesta no tiene una lista en "{ $path }" (resultPath).
reply-is-no-list = La respuesta no es una lista y la pregunta no indica resultPath.
item-in-reply-has-no-text = Un elemento de la respuesta no tiene texto ni número en "{ $key }" ({ $setting }).
secret-in-id = El id de un elemento (idField) repite el valor de una cabecera o cookie, que no debe llegar al agente.
inexact-id = El id de un elemento (idField) tiene demasiadas cifras para leerlo con exactitud.
server-returned-no-options = El servidor no devolvió opciones.
server-returned-empty-page-before-end = El servidor devolvió una página vacía antes del final de su lista.
server-sent-same-options-again-instead = El servidor repitió las mismas opciones en vez de la página siguiente.
list-has-more-than-most-options = La lista tiene más de { $most } opciones.
options-nest-more-than-most-deep = Las opciones tienen más de { $most } niveles.
labels-of-parents-are-too-long = Las etiquetas superiores son demasiado largas para un árbol de este tamaño.
server-unreachable-refused = No se pudo contactar con el servidor: rechazó la conexión.
server-unreachable-cut = No se pudo contactar con el servidor: se cortó la conexión.
server-unreachable-unknown = No se pudo contactar con el servidor: no se encontró su nombre.
server-unreachable-unrouted = No se pudo contactar con el servidor: la red no llega hasta él.
server-unreachable-insecure = No se pudo contactar con el servidor: no se pudo verificar una conexión segura.
server-unreachable = No se pudo contactar con el servidor.
count-loaded =
    { $count ->
        [one] { $count } cargada
       *[other] { $count } cargadas
    }
names-values-not-shown = { $names } (valores ocultos)
request = Petición
body = Cuerpo
headers = Cabeceras
cookies = Cookies
searches = Búsquedas
search-is-sent-as = lo que escribas se envía como "{ $name }"
load-options-from-origin = ¿Cargar las opciones de { $origin }?

## The inboxes

cancel-it-started = ¿Cancelarla? Ya la empezaste y lo que escribiste no se enviará.
cancel-it = ¿Cancelarla? Se avisa al agente de que no elegiste nada.
nothing-waiting = nada en espera
count-waiting = { $count } en espera
question-count =
    { $count ->
        [one] { $count } pregunta
       *[other] { $count } preguntas
    }
a-correction = una corrección
not-blocking = no bloquea
detail-corrected-since = corregido después
correction = corrección
started = empezada
delivered = entregada
not-delivered-yet = aún sin entregar
just-now = ahora mismo
count-min-ago = hace { $count } min
count-h-ago = hace { $count } h
count-days-ago = hace { $count } días
dismiss-these-count = Descartar estas { $count }
dismiss-count-that-you-have-not-started = Descartar las { $count } sin empezar
never-delivered = nunca entregada
no-answers-were-sent = En esa ronda no se enviaron respuestas, así que no hay nada que corregir.
that-round-has-no-conversation = Esa ronda no tiene una conversación a la que enviar una corrección: la preguntó un programa o su agente la retiró.
correction-cannot-be-stored-error = No se puede guardar la corrección: { $error }
no-longer-open-summary = Ya no está abierta: { $summary }
inbox-waiting = Bandeja: { $waiting }.
waiting-for-questions-plain = Esperando preguntas. Ctrl+C detiene.
help-dismiss-gone = /dismiss gone descarta todas las que no tienen agente, salvo las que hayas empezado.
type-number-to-open = Escribe un número para abrirla, o /later NÚMERO, /dismiss NÚMERO, /list o /quit.
its-agent-has-gone = su agente se fue
that-one-is-no-longer-open = Esa ya no está abierta.
dismissed = Descartada.
agent-goes-on = El agente continúa.
that-one-stays = Esa se queda igual: no la espera ningún agente que pueda continuar.
to-do-so-type-dismiss-number-again = Para hacerlo, escribe /dismiss { $number } otra vez.
answered-summary = Respondida: { $summary }
waiting-for-questions = Esperando preguntas.
inbox = Bandeja
no-agent-waits-for-these = Ningún agente espera estas
inbox-needs-javascript = La bandeja necesita JavaScript.
this-browser-needs-new-link = Este navegador necesita un enlace nuevo
if-inbox-has-been-started-again = Si la bandeja se reinició, abre el enlace que muestra ahora en su terminal.
how-to-pair = Para dar acceso a un teléfono u otro dispositivo, ejecuta { $command } en el equipo donde trabajan tus agentes y abre el enlace que muestre.
leave-this-tab-open = Deja esta pestaña abierta. Lo que estabas escribiendo se conserva y vuelve cuando el navegador tenga acceso.
new-link-needed = Hace falta un enlace nuevo
not-found = No encontrado
go-to-inbox = Ir a la bandeja
inbox-and-history = Bandeja e historial
history = Historial
notify-me = Avisarme
inbox-cannot-be-reached = No se puede contactar con la bandeja. Esta página sigue intentándolo.
keep-it = Conservarla
cancel-questions = Cancelar las preguntas
waiting = En espera
no-question-is-waiting = No hay preguntas en espera.
leave-tab-open-for-questions = Deja esta pestaña abierta. Aquí aparecen las preguntas de todos los agentes.
just-answered = Recién respondidas
lets-agent-go-on = Deja que el agente continúe. Las preguntas siguen en espera
later = Más tarde
dismiss = Descartar
search = Buscar
search-questions-answers-and-projects = Busca preguntas, respuestas, proyectos
no-answers-have-been-sent-yet = Aún no se han enviado respuestas.
no-sent-answer-holds-those-words = Ninguna respuesta enviada contiene esas palabras.
count-rounds-newest-first =
    { $count ->
        [one] { $count } ronda
       *[other] { $count } rondas, las más recientes primero
    }
shows-answers-that-count-now = Muestra las respuestas que valen ahora
opens-form-to-correct = Abre de nuevo el formulario, para enviar al agente lo que cambie
correct = Corregir
show-older-ones = Mostrar anteriores
there-is-no-such-page = Esa página no existe.
link-used-or-expired = Este enlace no funciona. Puede que ya se usara o haya caducado.
too-many-wrong-links-have-been-tried = Se probaron demasiados enlaces erróneos. Abre el tuyo dentro de un minuto.
pairing-could-not-be-stored-error = No se pudo guardar la vinculación: { $error }
it-has-just-changed = Acaba de cambiar, así que no se descartó.
inbox-is-at-link = La bandeja está en { $link }
paired-devices-reach-it-at-origin = Los dispositivos vinculados entran por { $origin }, que debe llevar al puerto { $port }.
set-webport-to-keep-that-port-same = Configura webPort para que ese puerto no cambie.
ctrl-c-stops = Ctrl+C detiene.
paired-device-as-name = Dispositivo vinculado como "{ $name }".
nothing-changed-nothing-sent = No cambió nada y no se envió nada.
correction-is-not-sent-yet = La corrección aún no se envió. Espera en `answer`.
answer-at-link = Responde en { $link }
nothing-has-been-answered-or-drafted = No hay respuestas ni borradores.
count-more-waiting = { $count } más en espera
count-questions-are-still-waiting =
    { $count ->
        [one] Aún espera { $count } pregunta.
       *[other] Aún esperan { $count } preguntas.
    }
from-host-in-project = De { $host } en { $project }
host-command-line = la línea de comandos
host-library = un programa de Node
not-sent-heading = No enviado:
typed-but-no-part-of-any-answer = Escrito, pero fuera de toda respuesta:
sent-heading = Enviado:
which-answer-do-you-want-to-change = ¿Qué respuesta quieres cambiar?

## Hints. Each follows the name of a key, so keep them short

hint-waits = aún no sigue
hint-pick-and-send = elegir y enviar
hint-pick-and-go-on = elegir y seguir
hint-pick = elegir
hint-tick = marcar
hint-rank = ordenar
hint-send-this-text = enviar el texto
hint-use-this-text = usar el texto
hint-send = enviar
hint-go-on = seguir
hint-next-row = fila siguiente
hint-new-line = nueva línea
hint-done = listo
hint-choose = escoger
hint-retry = reintentar
hint-load-more = cargar más
hint-change = cambiar
hint-go-to-its-line = ir a su línea
hint-remove = quitar
hint-keep-answering = seguir aquí
hint-ask = preguntar
hint-send-so-far-and-chat = enviar e ir al chat
hint-later = más tarde
hint-cancel = cancelar
hint-close = cerrar
hint-cancel-it = cancelarla
hint-keep-it = conservarla
hint-open = abrir
hint-dismiss = descartar
hint-dismiss-them = descartarlas
hint-note = nota
hint-move = mover
hint-range = rango
hint-back-to-answer = volver a la respuesta
hint-file = archivo
hint-fold = plegar
hint-leave-field = salir del campo
hint-take-reading = elegir lectura
hint-clear = borrar
hint-move-it = moverla
hint-answer-row = responder la fila
hint-all-recommended = las recomendadas
hint-same-for-rest = igual al resto
hint-jump = saltar
hint-scroll-preview = desplazar la vista previa
hint-see-images = ver imágenes
hint-more = más
hint-keys = teclas
hint-start-answering = empezar
hint-toggle = marcar
hint-scroll = desplazar
hint-page = página
hint-complete = completar
hint-copy = copiar
hint-next = siguiente
hint-previous = anterior
hint-back = volver
hint-search = buscar
hint-bring-it-back-here = traerlo aquí
hint-do-it = ejecutar
hint-undo = deshacer
hint-change-note = cambiar nota
hint-hunk = bloque
hint-editor = editor
hint-read-all = leer todo
hint-paste-image = pegar imagen
hint-leave-waiting = dejar en espera
hint-review-lines = revisar líneas
hint-review = revisión
hint-explain = explicar
hint-move-up = subir
hint-next-month = mes siguiente
hint-calendar = calendario
hint-unfold = desplegar
hint-all = todas
hint-next-round = otra ronda
hint-transcript = conversación
hint-option-note = nota de opción
hint-collapse = plegar
hint-restores = restaura
hint-declines = rechaza
hint-takes-it = lo usa
hint-drops-it = lo descarta
hint-shows-it-all = lo muestra

## The terminal's list of actions

action-send = Enviar las respuestas
action-recommend = Rellenar las recomendaciones; en una tabla, las suyas
action-note = Escribir una nota sobre la pregunta
action-option-note = Anotar la opción o fila resaltada
action-explain = Pedir una explicación al agente
action-paste-image = Adjuntar la imagen del portapapeles
action-select-all = Marcar todas o ninguna; en una tabla, rellenar el resto
action-jump = En una tabla, saltar a una fila por su letra
action-move-up = Al ordenar, subir la opción
action-move-down = Al ordenar, bajar la opción
action-browser = Llevar el formulario al navegador, o traerlo
action-read = Leer entera la pregunta y la opción, y revisar un archivo
action-find = En el lector, buscar
action-find-next = En el lector, ir al resultado siguiente
action-find-previous = En el lector, ir al resultado anterior
action-range-down = En un archivo, marcar una línea más abajo
action-range-up = En un archivo, marcar una línea más arriba
action-next-hunk = En un diff, ir al bloque siguiente
action-previous-hunk = En un diff, ir al bloque anterior
action-next-file = En un diff, ir al archivo siguiente
action-previous-file = En un diff, ir al archivo anterior
action-next-note = En un archivo, ir a la nota siguiente
action-previous-note = En un archivo, ir a la nota anterior
action-remove-note = En un archivo, quitar la nota bajo el cursor
action-scroll-down = Bajar; en un calendario, mes siguiente
action-scroll-up = Subir; en un calendario, mes anterior
action-collapse = Plegar el formulario, o recuperarlo
action-chat = Responder en el chat: enviar lo respondido y detener al agente
action-later = Responder más tarde y dejar que el agente siga
action-editor = Editar el texto en tu editor
action-restore = Restaurar respuestas sin enviar, o usar otro texto
action-afresh = Rechazar las respuestas sin enviar, o descartar ese texto
action-settings = Abrir los ajustes
action-help = Listar las acciones; escribe para buscar
action-back = Salir del campo o la línea, borrar el filtro o cancelar
action-cancel = Cancelar, preguntando antes si hay algo escrito
action-next-round = En la bandeja, dejar esta ronda y abrir la siguiente
action-dismiss = En la lista de la bandeja, descartar la ronda
action-next = Pregunta siguiente
action-previous = Pregunta anterior
action-enter = Seguir con lo que ves; en selección múltiple, marcar antes
action-toggle = Marcar o desmarcar, sin avanzar
action-up = Subir
action-down = Bajar
action-left = Pregunta anterior, plegar o mover el cursor
action-right = Pregunta siguiente, desplegar o mover el cursor
action-page-up = Subir una página
action-page-down = Bajar una página
action-first = Ir a la primera opción
action-last = Ir a la última opción
action-new-line = Empezar una línea nueva
action-word-left = Una palabra a la izquierda
action-word-right = Una palabra a la derecha
action-line-start = Ir al principio de la línea
action-line-end = Ir al final de la línea
action-delete-back = Borrar el carácter anterior al cursor
action-delete-forward = Borrar el carácter posterior al cursor
action-delete-word = Borrar una palabra
action-delete-to-start = Borrar hasta el principio de la línea
action-delete-to-end = Borrar hasta el final de la línea
action-undo = Deshacer
action-redo = Rehacer

## Plain mode's /help

command-note = Añadir una nota a la pregunta o la fila; en Revisión, a la ronda
command-on = Añadir una nota a una opción
command-line = Anotar líneas de un archivo, como 42, 42-44 o 17 removed
command-own = Dar esto como respuesta propia, parezca lo que parezca
command-clear = Quitar la respuesta y la nota; en una tabla, las de la fila
command-all = Marcar todas o ninguna; en una tabla, dar la última respuesta al resto
command-undo = Deshacer /all o /recommend
command-row = Ir a esa fila de una tabla; sin número, listar las filas
command-find = Listar las opciones que coinciden; sin texto, todas
command-more = Listar más opciones
command-show = Leer la vista previa de una opción o, sin opción, la de la fila
command-load = Aceptar cargar opciones remotas, o reintentar
command-edit = Escribir la respuesta en tu editor
command-browser = Llevar el formulario al navegador
command-next = Ir a la pregunta siguiente
command-back = Ir a la pregunta anterior
command-again = Leer la pregunta otra vez
command-recommend = Rellenar las recomendaciones; en una tabla, las suyas
command-restore = Restaurar respuestas sin enviar, o usar otro texto
command-afresh = Rechazar las respuestas sin enviar, o descartar ese texto
command-review = Ir a Revisión
command-change = Abrir esa pregunta y volver a Revisión
command-send = Enviar las respuestas
command-explain = Pedir una explicación
command-chat = Responder en el chat: enviar lo respondido y detener al agente
command-later = Responder más tarde y dejar que el agente siga
command-cancel = Cancelar; sin motivo, pregunta antes si has respondido algo
command-help = Listar estos comandos
command-with-help = { $usage }: { $help }.

## The page's scripts and styles. These cannot choose a plural

script-not-reached = Eso no llegó a la bandeja. Inténtalo de nuevo.
script-more-waiting = { $count } más en espera · Siguiente →
script-inbox-unreachable = No se puede contactar con la bandeja. Abre el enlace de nuevo.
script-cookie-refused = Este navegador rechaza la cookie que necesita para seguir vinculado.
script-history = Historial
script-question-in = Pregunta en { $asker }
script-new-link-needed = Hace falta un enlace nuevo
script-pick = Elegir { $label }
script-sending = Enviando…
script-send = Enviar
script-copied = Copiado
script-not-picked = no { $label }
script-later-change = Cambio posterior
script-later-change-to = Cambio posterior en «{ $question }»
script-typed-later = Escrito después
script-typed-at-list = Escrito en una lista
script-note-on = Nota sobre { $place }
script-remove-note-on = Quitar la nota sobre { $place }
script-this-file = este archivo
script-this-hunk = este bloque
script-removed-line = la línea eliminada { $from }
script-line = la línea { $from }
script-removed-lines = las líneas eliminadas { $from }–{ $to }
script-lines = las líneas { $from }–{ $to }
script-style-not-connected = Sin conexión.
script-style-no-answer-yet = Aún sin respuesta:
script-style-no-preview = Sin vista previa
script-style-nothing-more = Nada más sobre esta fila
