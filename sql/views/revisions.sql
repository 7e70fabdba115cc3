-- The definitions as each apply left them.
create or replace view signalbox.revisions as
select revision, applied_at, applied_by, origin, note, document from signalbox.definition_revisions;
