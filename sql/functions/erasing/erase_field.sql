-- Operator: erases one field of up to 500 events, with every copy of its value. Their open work goes on without it.
-- Call it again for as long as it returns `busy`. With p_dry_run it changes nothing.
create or replace function signalbox.erase_field(p_event_ids uuid[], p_field text, p_note text, p_by text default null, p_dry_run boolean default false)
returns table (what text, target text, count bigint)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_by    text := coalesce(nullif(p_by, ''), session_user);
    v_roots signalbox.erasure[];
    v_done  record;
begin
    if cardinality(p_event_ids) > 500 then
        raise 'one call erases a field of at most 500 events, not %', cardinality(p_event_ids) using errcode = 'SB413';
    elsif coalesce(p_field, '') = '' or starts_with(p_field, 'reply.') then
        raise 'name a field of the payload or the metadata' using errcode = 'SB400';
    end if;
    v_roots := signalbox.words_of_field(p_event_ids, p_field);
    if p_dry_run then
        return query select * from signalbox.count_copies(
            signalbox.descendants_of(signalbox.as_roots(array(select event_id from unnest(v_roots))), false), false);
        return;
    end if;

    perform signalbox.check_note(p_note);
    select * into v_done from signalbox.erase_copies(v_roots, p_field, v_by);
    perform signalbox.audit_erasure(v_by, p_field, p_note, array(select unnest(words) from unnest(v_roots)), v_done.erased, v_done.counts,
                                    jsonb_build_object('field', p_field))
    where v_done.erased <> '{}';
    return query select * from unnest(v_done.counts);
end
$$;
