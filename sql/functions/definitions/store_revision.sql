-- Audits an apply, and keeps its document as the revision after p_latest unless it is the same.
create or replace function signalbox.store_revision(
    p_latest signalbox.definition_revisions, p_document json, p_compiled jsonb, p_changes jsonb, p_file text, p_by text, p_note text)
returns void
language plpgsql volatile as $$
declare
    v_by text := signalbox.audit(p_by, 'apply definitions', p_file, p_note, jsonb_build_object('changes', p_changes));
begin
    if p_latest.document::text is distinct from p_document::text then
        -- Not from its sequence, in which each dry run would leave a gap.
        insert into signalbox.definition_revisions (revision, applied_at, applied_by, document, origin, note, compiled) overriding system value
        values (coalesce(p_latest.revision, 0) + 1, signalbox.now(), v_by, p_document, p_file, nullif(p_note, ''), p_compiled);
    else
        update signalbox.definition_revisions set compiled = p_compiled where revision = p_latest.revision and compiled is null;
    end if;
end
$$;
