-- Why this database may lack the record of something that was sent. Null if there is no sign of that.
create or replace function signalbox.hold_reason() returns text
language plpgsql stable as $$
begin
    if signalbox.may_send() or pg_is_in_recovery() then
        return null;
    end if;
    return (select case when p.storage <> l.storage then 'this database is a copy, was loaded from a dump or has been through pg_upgrade'
                        when l.objection is not null then l.objection
                        when p.server <> l.server then 'this server was promoted from a standby, recovered to a point in time or moved to another port'
                        when p.is_from_base_backup then 'this server was started from a base backup' end
            from signalbox.lineage l, signalbox.present_place() p);
end
$$;
