-- Marks inbox messages read or unread.
create or replace function signalbox.mark_inbox_read(
    p_effect_ids bigint[], p_read boolean default true, p_by text default null, p_note text default null)
returns void
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_count bigint;
begin
    update signalbox.inbox_messages set read_at = case when p_read then signalbox.now() end
    where effect_id = any (p_effect_ids) and (read_at is null) = p_read;
    get diagnostics v_count = row_count;
    if v_count > 0 then
        perform signalbox.audit(p_by, case when p_read then 'mark_read' else 'mark_unread' end,
                                v_count || case v_count when 1 then ' inbox message' else ' inbox messages' end, p_note);
    end if;
end
$$;
