-- Takes words out of the audit's entries about these events, executions and effects, and the evidence about those that go whole.
create or replace function signalbox.erase_from_audit(p_erasures signalbox.erasure[], p_words text[]) returns void
language plpgsql volatile as $$
declare
    c_ids constant text[] := '{events,executions,effect_keys}';
    v_names record;
begin
    select array_agg(name) as every, coalesce(array_agg(name) filter (where is_whole), '{}') as whole into v_names
    from unnest(p_erasures) e,
         coalesce(event_id::text, execution_id::text, (select effect_key from signalbox.effect_ledger where id = effect_id)) name;
    update signalbox.audit_log a
    set note = signalbox.erased_text(note, signalbox.erasure_of(p_words)),
        detail = detail || signalbox.erased_json(
            case when detail ? 'evidence' then jsonb_set(detail, '{evidence}', (detail -> 'evidence') - v_names.whole) else detail end - c_ids,
            signalbox.erasure_of(p_words))
    where subject = any (v_names.every) or exists (select from unnest(c_ids) list where detail -> list ?| v_names.every);
end
$$;
