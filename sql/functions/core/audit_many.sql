-- Audits one action on any number of things, and returns that number. Nothing is written for none.
create or replace function signalbox.audit_many(p_by text, p_action text, p_plural text, p_ids text[], p_note text,
                                                p_detail jsonb default '{}')
returns integer
language plpgsql volatile as $$
declare
    v_count integer := coalesce(cardinality(p_ids), 0);
begin
    if v_count > 0 then
        perform signalbox.audit(p_by, p_action, case v_count when 1 then p_ids[1] else v_count || ' ' || p_plural end,
                                p_note, p_detail || jsonb_build_object(p_plural, p_ids));
    end if;
    return v_count;
end
$$;
