-- Names this run of this server, and this database in it. It is cheap, and while it is unchanged no commit can be lost.
create or replace function signalbox.present_run() returns text
language plpgsql stable as $$
begin
    return concat_ws(' ', extract(epoch from pg_postmaster_start_time()), 'signalbox.lineage'::regclass::oid,
                     (select oid from pg_database where datname = current_database()));
end
$$;
